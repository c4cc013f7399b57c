#include "audit/archive.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

constexpr std::size_t member_header_bytes = 60;

// An archive that is cut between two members is well formed, but its index still points at the lost ones.
void check_index(const Span& index, std::size_t width, const Span& archive) {
  const auto big_endian = [width](std::string bytes) {
    std::reverse(bytes.begin(), bytes.end());
    return number_at(bytes, 0, width);
  };
  const std::uint64_t count = std::min(big_endian(index.bytes(0, width, "its index")), index.size());
  for_each_row(index.part(width, count * width, "its index"), width, [&](std::string_view row) {
    static_cast<void>(archive.part(big_endian(std::string(row)), member_header_bytes, "a member in its index"));
  });
}

}  // namespace

void for_each_archive_member(const Span& archive, const std::function<void(const std::string&, const Span&)>& visit) {
  std::string long_names;
  for (std::uint64_t at = 8; at < archive.size();) {
    const std::string header = archive.bytes(at, member_header_bytes, "a member's header");
    const auto size = parse_unsigned(trim(std::string_view(header).substr(48, 10)));
    if (!size || !ends_with(header, "`\n")) damaged("a member's header does not parse");
    Span member = archive.part(at + member_header_bytes, *size, "a member");
    at += member_header_bytes + *size + *size % 2;

    std::string_view name = trim(std::string_view(header).substr(0, 16));
    if (name == "/" || name == "/SYM64/") {
      check_index(member, name == "/" ? 4 : 8, archive);
    } else if (name == "//") {
      long_names = member.bytes(0, member.size(), "its table of names");
    } else if (consume(name, "#1/")) {
      const std::string stored = member.bytes(0, parse_unsigned(name).value_or(0), "a member's name");
      visit(stored.substr(0, stored.find('\0')), member.from(stored.size(), "a member"));
    } else {
      if (consume(name, "/")) {
        name = std::string_view(long_names)
                   .substr(std::min<std::uint64_t>(parse_unsigned(name).value_or(0), long_names.size()), 1024);
      }
      visit(std::string(trim(name.substr(0, name.find('\n')), "/")), member);
    }
  }
}

}  // namespace rocmprobe
