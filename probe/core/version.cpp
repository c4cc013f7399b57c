#include "core/version.hpp"

#include "core/text.hpp"

namespace rocmprobe {
namespace {

// What may follow the numbers: -66, ~rc1, +local, rc2, a20260304, .dev0, or a fourth number.
bool is_version_suffix(std::string_view suffix, int parts) {
  if (suffix.empty()) return true;
  for (const char c : suffix) {
    if (!is_digit(c) && !is_letter(c) && !contains(".-+~_", {&c, 1})) return false;
  }
  if (parts == 1) return false;  // "7-2" and "7_2" would lose their minor number
  if (suffix[0] == '.') return suffix.size() > 1 && (parts == 3 || starts_with(suffix, ".dev"));
  if (parts == 3 || !is_letter(suffix[0])) return suffix[0] != '_' || parts == 3;
  return starts_with(suffix, "rc") || starts_with(suffix, "dev") || suffix[0] == 'a' || suffix[0] == 'b';
}

}  // namespace

int compare(const Version& a, const Version& b, int parts) {
  if (a.major != b.major) return a.major < b.major ? -1 : 1;
  if (parts > 1 && a.minor != b.minor) return a.minor < b.minor ? -1 : 1;
  if (parts > 2 && a.patch != b.patch) return a.patch < b.patch ? -1 : 1;
  return 0;
}

std::optional<WrittenVersion> consume_version(std::string_view& text) {
  WrittenVersion written;
  for (std::uint32_t* part : {&written.version.major, &written.version.minor, &written.version.patch}) {
    if (written.parts > 0) {
      if (text.size() < 2 || text[0] != '.' || !is_digit(text[1])) break;
      text.remove_prefix(1);
    }
    const auto number = parse_unsigned(consume_digits(text));
    if (!number || *number > INT32_MAX) return std::nullopt;
    *part = static_cast<std::uint32_t>(*number);
    ++written.parts;
  }
  written.version.is_patch_stated = written.parts == 3;
  return written;
}

std::optional<Version> parse_version(std::string_view text, Numbering numbering) {
  text = trim(trim(text), "\"'");
  consume(text, "v");
  const auto written = consume_version(text);
  if (!written || !is_version_suffix(text, written->parts)) return std::nullopt;
  // No release is 0.x, and 70204 is a packed version: neither may pass or fail a comparison.
  if ((written->version.major == 0 && numbering == Numbering::release) || written->version.major > 99)
    return std::nullopt;
  return written->version;
}

std::string to_string(const Version& version, int parts) {
  std::string text = std::to_string(version.major);
  if (parts > 1) text += "." + std::to_string(version.minor);
  if (parts > 2) text += "." + std::to_string(version.patch);
  return text;
}

std::string describe(Component component, const Version& version, int parts) {
  return component_name(component) + " " + to_string(version, parts);
}

std::optional<std::uint64_t> version_int(Component component, const Version& version) {
  const std::uint32_t weight = row_of(component).minor_weight;
  if (version.minor >= 100 || version.patch >= weight) return std::nullopt;
  return (std::uint64_t{version.major} * 100 + version.minor) * weight + version.patch;
}

Version version_from_int(Component component, std::uint32_t number) {
  const std::uint32_t weight = row_of(component).minor_weight;
  return {number / weight / 100, number / weight % 100, number % weight};
}

}  // namespace rocmprobe
