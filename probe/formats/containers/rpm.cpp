// Format 6, and format 4 with a file of over 4 GB, strip the payload's cpio headers to a number. libarchive does not
// read that, since the names and sizes are in the package's own header.
#include "formats/containers/rpm.hpp"

#include <map>
#include <utility>

#include "formats/containers/archives.hpp"
#include "formats/table.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t rpm_lead_bytes = 96;
constexpr std::string_view stripped_magic = "07070X";

// Its numbers are big-endian. A table of rows follows it, and then their data.
namespace rpm_header {
constexpr std::string_view magic = "\x8e\xad\xe8\x01";
constexpr std::size_t bytes = 16;
constexpr Field row_count{8, 4};
constexpr Field data_size{12, 4};
constexpr std::uint64_t largest = 256 * limits::mebibyte;  // as for rpm itself
}  // namespace rpm_header

namespace rpm_row {
constexpr std::size_t bytes = 16;
constexpr Field tag{0, 4};
constexpr Field offset{8, 4};
constexpr Field count{12, 4};
}  // namespace rpm_row

enum class RpmTag {
  modes = 1030,
  link_targets = 1036,
  flags = 1037,
  devices = 1095,
  inodes = 1096,
  folder_numbers = 1116,
  names = 1117,
  folders = 1118,
  long_sizes = 5008
};

// Memory grows with the bytes that are there, and not with a size that is claimed.
std::string take_rpm_bytes(Input& input, std::uint64_t count) {
  std::string bytes;
  while (bytes.size() < count) {
    const std::string block = input.read_block(std::min<std::uint64_t>(count - bytes.size(), limits::mebibyte));
    if (block.empty()) damaged("its rpm data is cut short");
    bytes += block;
  }
  return bytes;
}

void skip_rpm_bytes(Input& input, std::uint64_t count) {
  if (input.skip(count) < count) damaged("its rpm data is cut short");
}

void align_rpm_input(Input& input, std::uint64_t multiple) {
  skip_rpm_bytes(input, (multiple - input.position() % multiple) % multiple);
}

struct RpmHeader {
  std::string rows;
  std::string data;
};

RpmHeader take_rpm_header(Input& file) {
  const std::string start = take_rpm_bytes(file, rpm_header::bytes);
  const std::uint64_t row_bytes = big_endian_at(start, rpm_header::row_count) * rpm_row::bytes;
  const std::uint64_t data_bytes = big_endian_at(start, rpm_header::data_size);
  if (!starts_with(start, rpm_header::magic) || row_bytes + data_bytes > rpm_header::largest)
    damaged("its rpm header does not parse");
  return {take_rpm_bytes(file, row_bytes), take_rpm_bytes(file, data_bytes)};
}

// The values of one tag, in turn.
class RpmColumn {
 public:
  RpmColumn(const RpmHeader& header, RpmTag tag) {
    for (std::string_view row = header.rows; !row.empty(); row.remove_prefix(rpm_row::bytes)) {
      if (big_endian_at(row, rpm_row::tag) != static_cast<std::uint64_t>(tag)) continue;
      rest_ = std::string_view(header.data).substr(std::min(big_endian_at(row, rpm_row::offset), header.data.size()));
      left_ = big_endian_at(row, rpm_row::count);
    }
  }
  [[nodiscard]] bool has_more() const { return left_ > 0; }
  std::uint64_t number(std::size_t width) { return big_endian_at(take(width, 0), {0, width}); }
  std::string_view text() { return take(std::min(rest_.find('\0'), rest_.size()), 1); }

 private:
  std::string_view take(std::size_t count, std::size_t terminator) {
    if (left_ == 0 || count + terminator > rest_.size()) damaged("its rpm header's list of files does not parse");
    --left_;
    return std::exchange(rest_, rest_.substr(count + terminator)).substr(0, count);
  }

  std::string_view rest_;
  std::uint64_t left_ = 0;
};

struct RpmFile {
  Member member;
  std::uint64_t stored_bytes = 0;
  bool is_due = false;  // the payload has yet to give it
};

MemberKind kind_of_mode(std::uint64_t mode) {
  const std::uint64_t type = mode >> 12U;
  return type == 8    ? MemberKind::file
         : type == 4  ? MemberKind::folder
         : type == 10 ? MemberKind::link
                      : MemberKind::special;
}

// As in cpio, the bytes come with the last of a file's names.
void mark_hard_links(const std::vector<std::size_t>& numbers, std::vector<RpmFile>& files) {
  for (const std::size_t number : numbers) {
    files[number].member.link_target = files[numbers.back()].member.name;
    if (number == numbers.back()) continue;
    files[number].member.kind = MemberKind::hard_link;
    files[number].stored_bytes = 0;
  }
}

std::vector<RpmFile> files_in_rpm(const RpmHeader& header, UnpackBudget& budget) {
  constexpr std::uint64_t ghost = 1U << 6U;  // is listed, and not shipped
  std::vector<std::string_view> folders;
  for (RpmColumn column(header, RpmTag::folders); column.has_more(); budget.spend(limits::member_cost))
    folders.push_back(column.text());
  RpmColumn folder_numbers(header, RpmTag::folder_numbers);
  RpmColumn modes(header, RpmTag::modes);
  RpmColumn link_targets(header, RpmTag::link_targets);
  RpmColumn sizes(header, RpmTag::long_sizes);
  RpmColumn flags(header, RpmTag::flags);
  RpmColumn devices(header, RpmTag::devices);
  RpmColumn inodes(header, RpmTag::inodes);

  std::vector<RpmFile> files;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<std::size_t>> by_inode;
  for (RpmColumn names(header, RpmTag::names); names.has_more();) {
    const std::uint64_t folder = folder_numbers.number(4);
    if (folder >= folders.size()) damaged("its rpm header's list of files does not parse");
    RpmFile& file = files.emplace_back();
    file.member = {plain_member_name(std::string(folders[folder]) + std::string(names.text())),
                   kind_of_mode(modes.number(2)), std::string(link_targets.text())};
    check_member_names(file.member);
    budget.spend(limits::member_cost + 16 * file.member.name.size());
    const MemberKind kind = file.member.kind;
    const std::uint64_t size = sizes.number(8);
    file.stored_bytes = kind == MemberKind::file || kind == MemberKind::link ? size : 0;
    file.is_due = (flags.number(4) & ghost) == 0;
    const std::pair inode(devices.number(4), inodes.number(4));
    if (kind == MemberKind::file && file.is_due) by_inode[inode].push_back(files.size() - 1);
  }
  for (const auto& [inode, numbers] : by_inode) {
    if (numbers.size() > 1) mark_hard_links(numbers, files);
  }
  return files;
}

class StrippedCpio final : public Container {
 public:
  StrippedCpio(Input& payload, std::vector<RpmFile> files) : payload_(payload), files_(std::move(files)) {}

  std::optional<Member> next() override {
    skip_rpm_bytes(payload_, std::exchange(left_, 0));
    align_rpm_input(payload_, 4);
    // The trailer has a whole cpio header.
    if (take_rpm_bytes(payload_, stripped_magic.size()) != stripped_magic) {
      if (any_of(files_, [](const RpmFile& file) { return file.is_due; }))
        damaged("its rpm payload lacks a file that its header lists");
      return std::nullopt;
    }
    const auto number = parse_unsigned(take_rpm_bytes(payload_, 8), 16);
    if (!number || *number >= files_.size() || !std::exchange(files_[*number].is_due, false))
      damaged("its rpm payload has a file that its header does not list");
    align_rpm_input(payload_, 4);
    left_ = files_[*number].stored_bytes;
    return files_[*number].member;
  }

  Input open() override {
    const std::uint64_t size = left_;
    const auto stream = [this](char* out, std::size_t room) {
      const std::size_t count = payload_.read(out, std::min<std::uint64_t>(room, left_));
      if (count == 0 && left_ > 0) damaged("its rpm data is cut short");
      left_ -= count;
      return count;
    };
    return Input(stream, size);
  }

 private:
  Input& payload_;
  std::vector<RpmFile> files_;
  std::uint64_t left_ = 0;  // of the current member
};

class RpmContainer final : public Container {
 public:
  RpmContainer(Input& file, const ReadOptions& options)
      : stored_(payload_of(file)), unpacked_(unpacked(stored_, options)) {
    Input& payload = unpacked_ ? *unpacked_ : stored_;
    const bool is_stripped =
        starts_with(payload.head(), stripped_magic) || RpmColumn(header_, RpmTag::long_sizes).has_more();
    members_ = is_stripped ? std::make_unique<StrippedCpio>(payload, files_in_rpm(header_, options.budget))
                           : open_cpio(payload, options);
  }

  std::optional<Member> next() override {
    auto member = members_->next();
    if (!member && unpacked_) unpacked_->finish();
    return member;
  }
  Input open() override { return members_->open(); }

 private:
  Input payload_of(Input& file) {
    skip_rpm_bytes(file, rpm_lead_bytes);
    take_rpm_header(file);  // the signatures
    align_rpm_input(file, 8);
    header_ = take_rpm_header(file);
    return Input([&file](char* out, std::size_t room) { return file.read(out, room); });
  }

  static std::optional<Input> unpacked(Input& stored, const ReadOptions& options) {
    const Format& format = format_of(stored.head());
    if (format.role == Role::unsupported) {
      throw Unreadable{"has a payload that is " + std::string(format.name) + ", which rocmprobe does not open",
                       "unpack it, and audit the result"};
    }
    if (format.role != Role::compression) return std::nullopt;
    return format.unwrap(stored, options);
  }

  RpmHeader header_;
  Input stored_;
  std::optional<Input> unpacked_;
  std::unique_ptr<Container> members_;
};

}  // namespace

std::unique_ptr<Container> open_rpm(Input& file, const ReadOptions& options) {
  return std::make_unique<RpmContainer>(file, options);
}

}  // namespace rocmprobe
