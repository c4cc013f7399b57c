// Wheels and other zip files. minizip reads the directory; the members' bytes go through our own spans.
#include <unzip.h>

#include <algorithm>
#include <utility>

#include "audit/standalone/readers.hpp"
#include "audit/unpacked.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t record_bytes = 46;  // of a directory's entry, before its name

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
    // minizip goes on reading after a failure, thousands of times, so this one must not cost an exception.
    if (at.position > at.bytes.size() || count > at.bytes.size() - at.position) return 0;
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
  std::uint64_t header_offset = 0;
};

// minizip 1.1, which Debian 12 has, overlooks zip64 fields where `long` has 64 bits. `record` is the member's entry
// in the directory, whose 32-bit fields say which of them are there.
void read_zip64_fields(std::string_view record, std::string_view extra, Member& member) {
  constexpr std::uint64_t zip64_tag = 1;
  while (extra.size() >= 4 && number_at(extra, 0, 2) != zip64_tag) {
    extra.remove_prefix(std::min<std::size_t>(4 + number_at(extra, 2, 2), extra.size()));
  }
  std::size_t next = 4;
  const auto field = [&](std::size_t at) {
    const std::uint64_t narrow = number_at(record, at, 4);
    return narrow == UINT32_MAX ? number_at(extra, std::exchange(next, next + 8), 8) : narrow;
  };
  member.info.uncompressed_size = field(24);
  member.info.compressed_size = field(20);
  member.header_offset = field(42);
}

Member current_member(unzFile zip, const Span& bytes) {
  Member member;
  unz_file_info64& info = member.info;
  if (unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    damaged("its zip directory does not parse");
  const std::string record =
      bytes.bytes(unzGetOffset64(zip), record_bytes + info.size_filename + info.size_file_extra, "its zip directory");
  member.name = record.substr(record_bytes, info.size_filename);
  read_zip64_fields(record, std::string_view(record).substr(record_bytes + info.size_filename), member);
  return member;
}

Span data_of(const Member& member, const Span& zip) {
  const std::string header = zip.bytes(member.header_offset, 30, "its header in the zip file");
  if (!starts_with(header, "PK\x03\x04")) damaged("its header in the zip file does not parse");
  const std::uint64_t start =
      member.header_offset + header.size() + number_at(header, 26, 2) + number_at(header, 28, 2);
  return zip.part(start, member.info.compressed_size, "its data");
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
    const unz_file_info64& info = members.emplace_back(current_member(zip.get(), bytes)).info;
    directory_end =
        unzGetOffset64(zip.get()) + record_bytes + info.size_filename + info.size_file_extra + info.size_file_comment;
  }
  // A count that is too low, or the directory of a zip stored inside this one, would hide members.
  const std::string next = bytes.peek(directory_end, 4);
  if (next != "PK\x05\x06" && next != "PK\x06\x06") damaged("its zip directory does not parse");
  std::sort(members.begin(), members.end(),
            [](const Member& a, const Member& b) { return a.header_offset < b.header_offset; });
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
      const Span data = data_of(member, zip);
      if (zip.start() + member.header_offset < end_of_last) damaged("it overlaps another member");
      end_of_last = data.start() + data.size();
      if (!ends_with(member.name, "/") || member.info.uncompressed_size > 0) read_member(member, data, visit);
    } catch (const Unreadable& unreadable) {
      fail(member.name, unreadable);
    }
  }
}

}  // namespace rocmprobe
