// libarchive reads these formats, and the checks here are for the cuts that it would accept.
#include "formats/containers/archives.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "adapters/libarchive.hpp"
#include "bytes/unpacked.hpp"

namespace rocmprobe {
namespace {

// What comes before a zip member's data, up to its name.
namespace zip_header {
constexpr std::size_t bytes = 30;
constexpr Field name_size{26, 2};
constexpr Field extra_size{28, 2};
}  // namespace zip_header

constexpr std::size_t tar_block = 512;

// Without "./" or "/" before it, or "/" after it.
std::string plain_member_name(const char* name) {
  Strings parts;
  for (std::string& part : words(name != nullptr ? name : "", "/")) {
    if (part != ".") parts.push_back(std::move(part));
  }
  return join(parts, "/");
}

std::uint64_t size_of(archive_entry* entry) { return static_cast<std::uint64_t>(archive_entry_size(entry)); }

Member member_of(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  Member member{name != nullptr ? plain_member_name(name) : "(a name that does not decode)"};
  member.link_target = plain_member_name(archive_entry_hardlink(entry));
  if (const char* target = archive_entry_symlink(entry);
      target != nullptr && archive_entry_filetype(entry) == AE_IFLNK) {
    member.kind = MemberKind::link;
    member.link_target = target;
  } else if (size_of(entry) > 0) {
    member.kind = MemberKind::file;  // whatever else it claims to be
  } else if (archive_entry_filetype(entry) == AE_IFDIR) {
    member.kind = MemberKind::folder;
  } else if (!member.link_target.empty() || archive_entry_nlink(entry) > 1) {
    member.kind = MemberKind::hard_link;
  } else if (archive_entry_filetype(entry) != AE_IFREG) {
    member.kind = MemberKind::special;
  }
  if (member.name.size() > limits::member_name_bytes || member.link_target.size() > limits::member_name_bytes)
    damaged("a member's name is over the limit of 4,096 bytes");
  return member;
}

ReadStream entry_stream(ArchiveReader& reader, std::uint64_t size) {
  return [&reader, left = size](char* out, std::size_t room) mutable {
    const std::size_t count = reader.read(out, room);
    if (count > left || (count == 0 && left > 0)) damaged("its data is not of the size that its header says");
    left -= count;
    return count;
  };
}

class ZipContainer final : public Container {
 public:
  ZipContainer(Input& file, UnpackBudget& budget)
      : file_(file), budget_(budget), reader_(file, enable, true, "zip data") {}

  std::optional<Member> next() override {
    const bool is_first = entry_ == nullptr;
    entry_ = reader_.next_entry();
    if (is_first) check_start();
    if (entry_ == nullptr) return std::nullopt;
    Member member = member_of(entry_);
    if (archive_entry_is_encrypted(entry_) != 0)
      member.problem = Unreadable{"is encrypted", "unpack the zip file, and audit the folder"};
    return member;
  }

  Input open() override {
    check_unpacked_size(size_of(entry_));
    budget_.spend(size_of(entry_));
    return Input(entry_stream(reader_, size_of(entry_)));
  }

 private:
  // Only the directory at the end says which members there are, and which are links.
  static int enable(archive* reader) { return archive_read_support_format_zip_seekable(reader); }

  // Cut after a stored zip file, it would pass for that one, with other bytes before it.
  void check_start() {
    const std::string& head = file_.head();
    if (!starts_with(head, zip_magic)) return;
    const std::uint64_t first_data =
        zip_header::bytes + number_at(head, zip_header::name_size) + number_at(head, zip_header::extra_size);
    const bool is_link = entry_ != nullptr && archive_entry_filetype(entry_) == AE_IFLNK;  // its data is read already
    if (entry_ == nullptr || reader_.position() > first_data + (is_link ? limits::member_name_bytes : 0))
      damaged("its zip directory lacks its first member, as when it is cut short");
  }

  Input& file_;
  UnpackBudget& budget_;
  ArchiveReader reader_;
  archive_entry* entry_ = nullptr;
};

class SequentialContainer final : public Container {
 public:
  SequentialContainer(Input& file, UnpackBudget& budget, bool is_tar)
      : file_(file),
        budget_(budget),
        is_tar_(is_tar),
        reader_(file, is_tar ? enable_tar : archive_read_support_format_cpio, false,
                is_tar ? "tar data" : "cpio data") {}

  std::optional<Member> next() override {
    entry_ = reader_.next_entry();
    if (entry_ != nullptr) return member_of(entry_);
    if (is_tar_ && reader_.position() < reader_.header_position() + tar_block) damaged("its tar data is cut short");
    return std::nullopt;
  }

  Input open() override {
    const bool is_sparse = archive_entry_sparse_count(entry_) > 0;
    if (is_sparse) budget_.spend(size_of(entry_));
    if (is_sparse || !is_tar_ || !file_.is_seekable()) return Input(entry_stream(reader_, size_of(entry_)));
    const Span whole = file_.whole();
    if (size_of(entry_) > whole.size() - reader_.position()) damaged("its tar data is cut short");
    return Input(whole.part(reader_.position(), size_of(entry_), "a member"));
  }

 private:
  // What follows the end of one archive would otherwise go unread.
  static int enable_tar(archive* reader) {
    const int status = archive_read_support_format_tar(reader);
    return status != ARCHIVE_OK ? status
                                : archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
  }

  Input& file_;
  UnpackBudget& budget_;
  bool is_tar_;
  ArchiveReader reader_;
  archive_entry* entry_ = nullptr;
};

}  // namespace

std::unique_ptr<Container> open_zip(Input& file, const ReadOptions& options) {
  constexpr std::uint64_t searched = 16384;  // as far back as libarchive looks
  const Span bytes = file.whole();
  if (!contains(bytes.peek(bytes.size() - std::min(bytes.size(), searched), searched), zip_end_magic))
    damaged("it has no zip directory at its end, as when it is cut short");
  return std::make_unique<ZipContainer>(file, options.budget);
}

std::unique_ptr<Container> open_tar(Input& file, const ReadOptions& options) {
  return std::make_unique<SequentialContainer>(file, options.budget, true);
}

std::unique_ptr<Container> open_cpio(Input& file, const ReadOptions& options) {
  return std::make_unique<SequentialContainer>(file, options.budget, false);
}

Input unwrap_rpm(Input& file, const ReadOptions& /*options*/) {
  const auto enable = [](archive* reader) {
    const int status = archive_read_support_filter_rpm(reader);
    return status != ARCHIVE_OK ? status : archive_read_support_format_raw(reader);
  };
  const auto reader = std::make_shared<ArchiveReader>(file, enable, false, "rpm data");
  if (reader->next_entry() == nullptr) damaged("its rpm data is cut short");
  return Input([reader](char* out, std::size_t room) { return reader->read(out, room); });
}

}  // namespace rocmprobe
