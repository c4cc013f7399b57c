#include "formats/containers/ar.hpp"

#include <algorithm>
#include <utility>

namespace rocmprobe {
namespace {

namespace ar_header {
constexpr std::size_t bytes = 60;
constexpr Field name{0, 16};
constexpr Field size{48, 10};
}  // namespace ar_header

// The fields are text, padded with spaces.
std::string_view text_field(std::string_view header, Field field) {
  return trim(header.substr(field.offset, field.width));
}

// An archive that is cut between two members is well formed, but its index still points at the lost ones.
void check_index(const Span& index, std::size_t width, const Span& archive) {
  const std::uint64_t count = std::min(big_endian_at(index.bytes(0, width, "its index"), {0, width}), index.size());
  for_each_row(index.part(width, count * width, "its index"), width, [&](std::string_view row) {
    static_cast<void>(archive.part(big_endian_at(row, {0, width}), ar_header::bytes, "a member in its index"));
  });
}

class ArContainer final : public Container {
 public:
  explicit ArContainer(const Span& archive) : archive_(archive) {}

  std::optional<Member> next() override {
    while (at_ < archive_.size()) {
      const std::string header = archive_.bytes(at_, ar_header::bytes, "a member's header");
      const auto size = parse_unsigned(text_field(header, ar_header::size));
      if (!size || !ends_with(header, "`\n")) damaged("a member's header does not parse");
      member_ = archive_.part(at_ + ar_header::bytes, *size, "a member");
      at_ += ar_header::bytes + *size + *size % 2;

      const std::string_view name = text_field(header, ar_header::name);
      if (name == "/" || name == "/SYM64/") {
        // A Windows library has a second index, of another form.
        if (!std::exchange(has_index_, true)) check_index(member_, name == "/" ? 4 : 8, archive_);
      } else if (name == "//") {
        long_names_ = member_.bytes(0, member_.size(), "its table of names");
      } else {
        return Member{take_name(name)};
      }
    }
    return std::nullopt;
  }

  Input open() override { return Input(member_); }

 private:
  // BSD keeps a long name before the member's data, and GNU and Windows in a table.
  std::string take_name(std::string_view name) {
    if (consume(name, "#1/")) {
      const std::string stored = member_.bytes(0, parse_unsigned(name).value_or(0), "a member's name");
      member_ = member_.from(stored.size(), "a member");
      return stored.substr(0, stored.find('\0'));
    }
    if (consume(name, "/")) {
      name = std::string_view(long_names_)
                 .substr(std::min<std::uint64_t>(parse_unsigned(name).value_or(0), long_names_.size()), 1024);
    }
    return std::string(trim(name.substr(0, name.find_first_of(std::string_view("\n\0", 2))), "/"));
  }

  Span archive_;
  std::uint64_t at_ = ar_magic.size();
  bool has_index_ = false;
  std::string long_names_;
  Span member_;
};

}  // namespace

std::unique_ptr<Container> open_ar(Input& file, const ReadOptions& /*options*/) {
  return std::make_unique<ArContainer>(file.whole());
}

Input unwrap_deb(Input& file, const ReadOptions& /*options*/) {
  ArContainer package(file.whole());
  while (const auto member = package.next()) {
    if (starts_with(member->name, "data.tar")) return package.open();
  }
  damaged("it is a Debian package with no data.tar, as when it is cut short");
}

Contents read_thin_ar(const Span& /*file*/, const ReadOptions& /*options*/) {
  throw Unreadable{"is a thin archive, which only names its members", "audit the objects, or what it is linked into"};
}

}  // namespace rocmprobe
