#include "machine/install/version_text.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace rocmprobe {
namespace {

std::string without_c_comments(std::string_view text) {
  std::string code;
  while (!text.empty()) {
    if (consume(text, "/*")) {
      text.remove_prefix(std::min(text.find("*/"), text.size()));
      consume(text, "*/");
      code += ' ';
    } else if (consume(text, "//")) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else if (!consume(text, "\\\n")) {
      const auto is_special = [](char c) { return c == '/' || c == '\\'; };
      const auto run = static_cast<std::size_t>(std::find_if(text.begin() + 1, text.end(), is_special) - text.begin());
      code += text.substr(0, run);
      text.remove_prefix(run);
    }
  }
  return code;
}

// The number that `name` is defined as. Two definitions that differ are no answer.
std::optional<std::uint64_t> defined_number(const Strings& lines, const std::string& name) {
  std::optional<std::uint64_t> number;
  for (const std::string& whole_line : lines) {
    if (!contains(whole_line, name)) continue;
    std::string_view line = trim(whole_line);
    if (consume(line, "#")) {
      line = trim(line);
      if (!consume(line, "define")) continue;
    }
    const Strings fields = words(line.substr(0, line.find('#')), " \t=()\"'");
    if (fields.empty() || fields[0] != name) continue;
    const auto value = fields.size() == 2 ? parse_unsigned(trim(fields[1], "uUlL")) : std::nullopt;
    if (!value || (number && number != value)) return std::nullopt;
    number = value;
  }
  return number;
}

}  // namespace

std::optional<WrittenVersion> numbers_after_so(std::string_view name) {
  const auto so = name.find(".so.");
  if (so == std::string_view::npos) return std::nullopt;
  name.remove_prefix(so + 4);
  return consume_version(name);
}

std::optional<Version> version_in_definitions(std::string_view text, Component component) {
  return version_in_definitions(text, row_of(component).prefix, Numbering::release);
}

std::optional<Version> version_in_definitions(std::string_view text, const std::string& name, Numbering numbering) {
  const Strings lines = words(without_c_comments(text), "\n");
  const std::string prefix = name + "_VERSION_";
  const auto major = defined_number(lines, prefix + "MAJOR");
  const auto minor = defined_number(lines, prefix + "MINOR");
  if (!major || !minor) return std::nullopt;
  const auto patch = defined_number(lines, prefix + "PATCH");
  const auto names_patch = [&prefix](const std::string& line) {
    return contains(line, prefix + "PATCH") && !contains(line, prefix + "MAJOR");
  };
  if (!patch && any_of(lines, names_patch)) return std::nullopt;
  return parse_version(
      std::to_string(*major) + "." + std::to_string(*minor) + (patch ? "." + std::to_string(*patch) : ""), numbering);
}

std::optional<Version> version_in_line(std::string_view text) {
  std::optional<Version> version;
  while (!text.empty()) {
    std::string_view line = consume_line(text);
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    const auto stated = parse_version(line);
    if (!stated || (version && !(*version == *stated))) return std::nullopt;
    version = stated;
  }
  return version;
}

std::optional<Version> version_in_cmake_package(std::string_view text, Numbering numbering) {
  while (!text.empty()) {
    const std::string_view line = consume_line(text);
    if (!contains(line, "PACKAGE_VERSION")) continue;
    const Strings fields = words(line, " \t()\"");
    if (fields.size() >= 3 && lower(fields[0]) == "set" && fields[1] == "PACKAGE_VERSION")
      return parse_version(fields[2], numbering);
  }
  return std::nullopt;
}

std::optional<Version> version_in_metadata(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = consume_line(text);
    if (consume(line, "Version:")) return parse_version(line);
  }
  return std::nullopt;
}

std::optional<Version> version_in_library_name(std::string_view name, Component component) {
  const auto numbers = numbers_after_so(name);
  if (!numbers || numbers->parts < 3) return std::nullopt;
  Version version = numbers->version;
  if (component == Component::rocm) version = version_from_int(component, version.patch);
  if (component == Component::hip && rocm_in_hip_library_name(name)) version.patch = 0;
  return parse_version(to_string(version));
}

std::optional<Version> rocm_in_hip_library_name(std::string_view name) {
  const auto numbers = numbers_after_so(name);
  if (!numbers) return std::nullopt;
  const Version rocm = version_from_int(Component::rocm, numbers->version.patch);
  // ROCm 7.0's pre-releases carry HIP 6.5.
  const bool is_prerelease = compare(numbers->version, {6, 5}, 2) == 0 && compare(rocm, {7, 0}, 2) == 0;
  if (compare(rocm, numbers->version, 2) != 0 && !is_prerelease) return std::nullopt;
  return rocm;
}

}  // namespace rocmprobe
