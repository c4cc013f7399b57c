// Wheels and other zip files. minizip reads the directory; the members' bytes go through our own spans.
#include "formats/zip.hpp"

#include <unzip.h>

#include <algorithm>
#include <utility>

#include "bytes/unpacked.hpp"
#include "formats/table.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// A member's entry in the directory, up to its name.
namespace zip_record {
constexpr std::size_t bytes = 46;
constexpr Field packed_size{20, 4};
constexpr Field unpacked_size{24, 4};
constexpr Field header_offset{42, 4};
}  // namespace zip_record

// What comes before a member's data, up to its name.
namespace zip_header {
constexpr std::size_t bytes = 30;
constexpr Field name_size{26, 2};
constexpr Field extra_size{28, 2};
}  // namespace zip_header

namespace zip_extra {
constexpr std::size_t bytes = 4;
constexpr Field tag{0, 2};
constexpr Field size{2, 2};
}  // namespace zip_extra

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

struct ZipEntry {
  std::string name;
  unz_file_info64 info{};
  std::uint64_t header_offset = 0;
};

// minizip 1.1, which Debian 12 has, overlooks zip64 fields where `long` has 64 bits. `record` is the member's entry
// in the directory, whose 32-bit fields say which of them are there.
void read_zip64_fields(std::string_view record, std::string_view extra, ZipEntry& entry) {
  constexpr std::uint64_t zip64_tag = 1;
  while (extra.size() >= zip_extra::bytes && number_at(extra, zip_extra::tag) != zip64_tag) {
    extra.remove_prefix(std::min<std::size_t>(zip_extra::bytes + number_at(extra, zip_extra::size), extra.size()));
  }
  std::size_t next = zip_extra::bytes;
  const auto field = [&](Field narrow_field) {
    const std::uint64_t narrow = number_at(record, narrow_field);
    return narrow == UINT32_MAX ? number_at(extra, std::exchange(next, next + 8), 8) : narrow;
  };
  entry.info.uncompressed_size = field(zip_record::unpacked_size);
  entry.info.compressed_size = field(zip_record::packed_size);
  entry.header_offset = field(zip_record::header_offset);
}

ZipEntry current_entry(unzFile zip, const Span& bytes) {
  ZipEntry entry;
  unz_file_info64& info = entry.info;
  if (unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    damaged("its zip directory does not parse");
  const std::string record = bytes.bytes(
      unzGetOffset64(zip), zip_record::bytes + info.size_filename + info.size_file_extra, "its zip directory");
  entry.name = record.substr(zip_record::bytes, info.size_filename);
  read_zip64_fields(record, std::string_view(record).substr(zip_record::bytes + info.size_filename), entry);
  return entry;
}

Span data_of(const ZipEntry& entry, const Span& zip) {
  const std::string header = zip.bytes(entry.header_offset, zip_header::bytes, "its header in the zip file");
  if (!starts_with(header, zip_magic)) damaged("its header in the zip file does not parse");
  const std::uint64_t start = entry.header_offset + header.size() + number_at(header, zip_header::name_size) +
                              number_at(header, zip_header::extra_size);
  return zip.part(start, entry.info.compressed_size, "its data");
}

std::vector<ZipEntry> list_entries(const Span& bytes) {
  Cursor cursor{bytes};
  zlib_filefunc64_def functions = cursor_functions(cursor);
  const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen2_64("", &functions), unzClose);
  if (!zip) damaged("it is a zip file with no directory at its end, as when it is cut short");
  std::vector<ZipEntry> entries;
  std::uint64_t directory_end = 0;
  int result = unzGoToFirstFile(zip.get());
  for (; result == UNZ_OK; result = unzGoToNextFile(zip.get())) {
    const unz_file_info64& info = entries.emplace_back(current_entry(zip.get(), bytes)).info;
    directory_end = unzGetOffset64(zip.get()) + zip_record::bytes + info.size_filename + info.size_file_extra +
                    info.size_file_comment;
  }
  // A count that is too low, or the directory of a zip stored inside this one, would hide members.
  const std::string next = bytes.peek(directory_end, 4);
  if (next != "PK\x05\x06" && next != "PK\x06\x06") damaged("its zip directory does not parse");
  std::sort(entries.begin(), entries.end(),
            [](const ZipEntry& a, const ZipEntry& b) { return a.header_offset < b.header_offset; });
  return entries;
}

class ZipContainer final : public Container {
 public:
  explicit ZipContainer(const Span& zip) : zip_(zip), entries_(list_entries(zip)) {}

  std::optional<Member> next() override {
    unpacked_.reset();
    if (next_ == entries_.size()) return std::nullopt;
    entry_ = &entries_[next_++];
    const bool is_folder = ends_with(entry_->name, "/") && entry_->info.uncompressed_size == 0;
    Member member{entry_->name, is_folder ? MemberKind::folder : MemberKind::file, normal_path(entry_->name), {}};
    try {
      find_data();
    } catch (const Unreadable& unreadable) {
      member.problem = unreadable;
    }
    return member;
  }

  Span open() override {
    checksum_ = 0;
    if (entry_->info.compression_method != Z_DEFLATED) return data_;
    const auto observe = [this](std::string_view block) { add_to_checksum(block); };
    return unpacked_.emplace(data_, Compression::deflate, entry_->info.uncompressed_size, find_format_landmark, observe)
        .span();
  }

  void verify() override {
    constexpr std::size_t block = 1U << 18U;
    if (unpacked_) {
      unpacked_->finish();
    } else {
      for (std::uint64_t at = 0; at < data_.size(); at += block) add_to_checksum(data_.peek(at, block));
    }
    if (checksum_ != entry_->info.crc) damaged("its checksum is wrong");
  }

 private:
  void find_data() {
    const unz_file_info64& info = entry_->info;
    const bool is_encrypted = (info.flag & 1U) != 0;
    if (is_encrypted || (info.compression_method != 0 && info.compression_method != Z_DEFLATED)) {
      throw Unreadable{"is encrypted, or compressed by another method than deflate",
                       "unpack the zip file, and audit the folder"};
    }
    const Span data = data_of(*entry_, zip_);
    if (zip_.start() + entry_->header_offset < data_.start() + data_.size()) damaged("it overlaps another member");
    data_ = data;
  }

  void add_to_checksum(std::string_view block) {
    checksum_ = crc32(checksum_, reinterpret_cast<const Bytef*>(block.data()), static_cast<uInt>(block.size()));
  }

  Span zip_;
  std::vector<ZipEntry> entries_;
  std::size_t next_ = 0;
  const ZipEntry* entry_ = nullptr;
  Span data_;  // of the last member whose data was found
  std::optional<UnpackedBytes> unpacked_;
  uLong checksum_ = 0;
};

}  // namespace

std::unique_ptr<Container> open_zip(const Span& file) { return std::make_unique<ZipContainer>(file); }

}  // namespace rocmprobe
