// Wheels and other zip files. minizip reads the directory; the members' bytes go through our own spans.
#include <unzip.h>

#include <algorithm>

#include "audit/standalone/readers.hpp"
#include "audit/unpacked.hpp"

namespace rocmprobe {
namespace {

struct Cursor {
  Span bytes;
  std::uint64_t position = 0;
};

// No exception may pass through minizip's C.
zlib_filefunc64_def cursor_functions(Cursor& cursor) {
  zlib_filefunc64_def functions{};
  functions.opaque = &cursor;
  functions.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; };
  functions.zclose_file = [](voidpf, voidpf) { return 0; };
  functions.zerror_file = [](voidpf, voidpf) { return 1; };  // asked only after a short read
  functions.ztell64_file = [](voidpf opaque, voidpf) -> ZPOS64_T { return static_cast<Cursor*>(opaque)->position; };
  functions.zseek64_file = [](voidpf opaque, voidpf, ZPOS64_T offset, int origin) -> long {
    Cursor& at = *static_cast<Cursor*>(opaque);
    at.position = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? at.position
                            : origin == ZLIB_FILEFUNC_SEEK_END ? at.bytes.size()
                                                               : 0);
    return 0;
  };
  functions.zread_file = [](voidpf opaque, voidpf, void* out, uLong count) -> uLong {
    Cursor& at = *static_cast<Cursor*>(opaque);
    try {
      at.bytes.read(at.position, static_cast<char*>(out), count);
    } catch (...) {
      return 0;
    }
    at.position += count;
    return count;
  };
  return functions;
}

struct Member {
  std::string name;
  unz_file_info64 info{};
  std::optional<std::uint64_t> offset;  // of its data
};

Member current_member(unzFile zip) {
  Member member;
  char name[4096] = {};
  if (unzGetCurrentFileInfo64(zip, &member.info, name, sizeof name - 1, nullptr, 0, nullptr, 0) != UNZ_OK) {
    damaged("its zip directory does not parse");
  }
  member.name = name;
  constexpr int raw = 1;
  if (unzOpenCurrentFile2(zip, nullptr, nullptr, raw) == UNZ_OK) {
    member.offset = unzGetCurrentFileZStreamPos64(zip);
    unzCloseCurrentFile(zip);
  }
  return member;
}

std::vector<Member> list_members(const Span& bytes) {
  Cursor cursor{bytes};
  zlib_filefunc64_def functions = cursor_functions(cursor);
  const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen2_64("", &functions), unzClose);
  if (!zip) damaged("it is a zip file with no directory at its end, as when it is cut short");
  std::vector<Member> members;
  std::uint64_t directory_end = 0;
  int result = unzGoToFirstFile(zip.get());
  for (; result == UNZ_OK; result = unzGoToNextFile(zip.get())) {
    const unz_file_info64& info = members.emplace_back(current_member(zip.get())).info;
    directory_end = unzGetOffset64(zip.get()) + 46 + info.size_filename + info.size_file_extra + info.size_file_comment;
  }
  // A count that is too low, or the directory of a zip stored inside this one, would hide members.
  const std::string next = bytes.peek(directory_end, 4);
  if (next != "PK\x05\x06" && next != "PK\x06\x06") damaged("its zip directory does not parse");
  std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) { return a.offset < b.offset; });
  return members;
}

void read_member(const Member& member, const Span& data, const MemberVisitor& visit) {
  uLong checksum = 0;
  const auto observe = [&checksum](std::string_view block) {
    checksum = crc32(checksum, reinterpret_cast<const Bytef*>(block.data()), static_cast<uInt>(block.size()));
  };
  if (member.info.compression_method == Z_DEFLATED) {
    UnpackedSource unpacked(data, Compression::deflate, linked_readers().codecs, member.info.uncompressed_size,
                            observe);
    if (!visit(member.name, unpacked.span())) return;
    unpacked.finish();
  } else {
    if (!visit(member.name, data)) return;
    constexpr std::size_t block = 1U << 18U;
    for (std::uint64_t at = 0; at < data.size(); at += block) observe(data.peek(at, block));
  }
  if (checksum != member.info.crc) damaged("its checksum is wrong");
}

}  // namespace

void read_zip(const Span& zip, const MemberVisitor& visit, const MemberFailure& fail) {
  std::uint64_t end_of_last = 0;
  for (const Member& member : list_members(zip)) {
    try {
      const bool is_encrypted = (member.info.flag & 1U) != 0;
      if (is_encrypted || (member.info.compression_method != 0 && member.info.compression_method != Z_DEFLATED)) {
        throw Unreadable{"is encrypted, or compressed by another method than deflate",
                         "unpack the zip file, and audit the folder"};
      }
      if (!member.offset) damaged("its header in the zip file does not parse");
      if (*member.offset < end_of_last) damaged("it overlaps another member");
      const Span data = zip.part(*member.offset, member.info.compressed_size, "its data");
      end_of_last = *member.offset + data.size();
      if (!ends_with(member.name, "/") || member.info.uncompressed_size > 0) read_member(member, data, visit);
    } catch (const Unreadable& unreadable) {
      fail(member.name, unreadable);
    }
  }
}

}  // namespace rocmprobe
