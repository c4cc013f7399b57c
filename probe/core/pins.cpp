#include "core/pins.hpp"

#include <algorithm>

#include "core/releases.hpp"
#include "core/text.hpp"

namespace rocmprobe {
namespace {

using Readings = std::vector<WrittenVersion>;

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; }

// In a pattern, ^ is the start of a name, ? is -, _ or nothing, * is part of a name, and % is the same with dots.
bool ends_like(std::string_view text, std::string_view pattern) {
  if (pattern.empty()) return true;
  const char wanted = pattern.back();
  const char last = text.empty() ? '/' : text.back();
  const std::string_view rest = pattern.substr(0, pattern.size() - 1);
  const auto with_last = [text](std::string_view next) {
    return !text.empty() && ends_like(text.substr(0, text.size() - 1), next);
  };
  if (wanted == '^') return !is_name_character(last);
  if (wanted == '?') return ends_like(text, rest) || ((last == '-' || last == '_') && with_last(rest));
  if (wanted != '*' && wanted != '%') return last == wanted && with_last(rest);
  return ends_like(text, rest) || ((is_name_character(last) || (wanted == '%' && last == '.')) && with_last(pattern));
}

// 6_4_1 or 5-0, as names that may hold no dot have it.
std::optional<WrittenVersion> undotted_version(std::string_view text, char separator) {
  std::string dotted(text.substr(0, text.find_first_not_of(std::string("0123456789") + separator)));
  const std::string_view after = text.substr(dotted.size());
  if (starts_with(after, ".") || (separator == '-' && !after.empty() && is_letter(after[0]) && is_digit(dotted.back())))
    return std::nullopt;
  std::replace(dotted.begin(), dotted.end(), separator, '.');
  std::string_view numbers = dotted;
  const auto written = consume_version(numbers);
  const bool is_version = written && written->parts > 1 && (separator == '_' || is_rocm_release(written->version));
  return is_version ? written : std::nullopt;
}

// 7.0.2, 6_4 or 7.
Readings any_version(std::string_view text) {
  auto written = undotted_version(text, '_');
  if (!written) written = undotted_version(text, '-');
  if (!written) written = consume_version(text);
  if (!written || written->version.major == 0 || written->version.major >= (written->parts > 1 ? 100 : 20)) return {};
  if (written->parts == 1 && !text.empty() && is_letter(text[0])) return {};
  // What is left of rocm7.$MINOR, if nothing filled it in.
  if (text == "." || starts_with(text, ".$") || starts_with(text, "$")) return {};
  // HIP's build number, or the whole version again, as in 6.4.60401.
  if (written->version.patch >= 100) written = {{written->version.major, written->version.minor, 0}, 2};
  return {*written};
}

// Where other numbers stand too. Python's and most packages' are below ROCm 4's, and Ubuntu's and the driver's
// above 20.
Readings likely_version(std::string_view text) {
  Readings readings = any_version(text);
  return !readings.empty() && readings[0].version.major >= 4 && readings[0].version.major < 20 ? readings : Readings{};
}

Readings dotted_version(std::string_view text) {
  std::string_view after = text;
  consume_digits(after);
  const Readings readings = starts_with(after, ".") ? likely_version(text) : Readings{};
  return !readings.empty() && readings[0].parts > 1 ? readings : Readings{};
}

// Not HIP's own version, whose last number is its build.
Readings release_version(std::string_view text) {
  const auto written = consume_version(text);
  return written && written->parts > 1 && is_rocm_release(written->version) ? Readings{*written} : Readings{};
}

// 60401 for 6.4.1.
Readings packed_version(std::string_view text) {
  const auto number = parse_unsigned(consume_digits(text));
  if (!number || *number >= 200'000 || !(text.empty() || text[0] == '-')) return {};
  const Version version = version_from_int(Component::rocm, static_cast<std::uint32_t>(*number));
  return is_rocm_release(version) ? Readings{{version, 3}} : Readings{};
}

// Also 723, 64 and 70203: every way to put in dots that gives a real release.
Readings version_or_digits(std::string_view text) {
  if (Readings written = any_version(text); !written.empty()) return written;
  const std::string digits(consume_digits(text));
  if (digits.size() > 6 || (!text.empty() && (is_letter(text[0]) || text[0] == '$'))) return {};
  Readings readings = packed_version(digits);
  for (std::size_t minor = 1; minor < digits.size(); ++minor) {
    for (std::size_t patch = minor + 1; patch <= digits.size(); ++patch) {
      const std::string dotted = digits.substr(0, minor) + "." + digits.substr(minor, patch - minor) +
                                 (patch < digits.size() ? "." + digits.substr(patch) : "");
      std::string_view numbers = dotted;
      const auto written = consume_version(numbers);
      if (written && is_rocm_release(written->version) && to_string(written->version, written->parts) == dotted)
        readings.push_back(*written);
    }
  }
  return readings;
}

Readings major_version(std::string_view text) {
  const Readings readings = version_or_digits(text);
  return readings.empty() ? readings : Readings{{{readings[0].version.major, 0, 0}, 1}};
}

Readings own_version(std::string_view /*text*/) { return {}; }

struct Shape {
  std::string_view before;  // a pattern for what comes before the number
  Readings (*read)(std::string_view number);
  std::string_view ending = {};  // of the whole pin
};

// The first that fits a number decides.
// clang-format off
constexpr Shape pin_shapes[] = {
    // A package's own version, after a name that ends in rocm.
    {"_rocm-",                 own_version},          // onnxruntime_rocm-1.21.0
    {"-rocm_",                 own_version, ".deb"},  // libggml-rocm_5.1-1_amd64.deb
    {"-rocm-",                 own_version, ".rpm"},
    {"-rocm-",                 own_version, ".conda"},
    // Tags, indexes, jobs, folders and modules.
    {"jax?rocm",               major_version},        // jax-rocm60-plugin is for every ROCm 6
    {"rocm",                   version_or_digits},    // +rocm7.0, rocm6_4, rocm723
    {"^rocm?",                 any_version},          // /opt/rocm-6.4.3
    {"^rocm ",                 any_version},
    {"^rocm v",                any_version},
    {"^rocm/",                 any_version},
    {"^rocm\\",                any_version},
    {"rocm?",                  likely_version},       // ubuntu-rocm-7.2, cupy-rocm-5-0
    {"rocm ",                  likely_version},
    {"rocm/core-",             any_version},
    {"rocm-rel-",              any_version},
    {"^roc-",                  dotted_version},       // the branch roc-6.3.x
    {"rocmpackages_",          any_version},          // Nix
    {"^hip@",                  release_version},      // Spack
    {"rocm?release=",          any_version},
    {"rocm?version=",          any_version},
    {"rocm?version: ",         any_version},
    // Images of ROCm itself. Other images' tags are their own versions.
    {"^rocm:",                 any_version},
    {"^rocm/dev-%:",           any_version},
    {"^rocm/rocm-%:",          any_version},
    // AMD's repositories. The driver's own numbers begin at 21.
    {"rocm/apt/",              any_version},
    {"rocm/apt/.apt_",         any_version},
    {"rocm/yum/",              any_version},
    {"rocm/zyp/",              any_version},
    {"rocm/el%/",              any_version},
    {"rocm/rhel%/",            any_version},
    {"rocm/centos%/",          any_version},
    {"rocm/azurelinux%/",      any_version},
    {"/amdgpu/",               dotted_version},
    {"/graphics/",             dotted_version},
    {"amdgpu-install/",        dotted_version},
    {"amdgpu-install?",        dotted_version},
    {".",                      packed_version},       // hip-runtime-amd=7.2.53211.70201-81
    // TheRock's tarballs and tags.
    {"therock-",               dotted_version},
    {"therock-dist-*-",        dotted_version},
};

constexpr std::string_view rocm_packages[] = {
    "^rocm", "^rocm?core", "^rocm?sdk*", "^amdrocm*", "^rocm-dev", "^rocm-libs", "^rocm-utils", "^rocm-developer-tools",
    "^rocm-hip-*", "^rocm-ml-*", "^rocm-opencl-sdk", "^rocm-opencl-runtime"};
// clang-format on

Readings readings_at(std::string_view pin, std::size_t at) {
  constexpr std::size_t longest_shape = 100;
  const std::string_view before = pin.substr(0, at).substr(at - std::min(at, longest_shape));
  const std::string_view number = pin.substr(at, longest_shape);
  for (const Shape& shape : pin_shapes) {
    if (ends_like(before, shape.before) && ends_with(pin, shape.ending)) return shape.read(number);
  }
  // rocm-dev6.2.4, rocm_sdk_core-7.2.0, rocm-core=6.4.3, rocm-core@6.4.3.
  return has_rocms_version(before.substr(0, before.find_last_not_of("-_=@") + 1)) ? dotted_version(number) : Readings{};
}

// The 7.2 of rocm7.0-7.2 or "ROCm 7.0 or 7.2". After mere punctuation, only a later ROCm is no other thing's version.
Readings second_version(std::string_view text) {
  const auto first = consume_version(text);
  const std::string_view link = text.substr(0, text.find_first_of("0123456789"));
  text.remove_prefix(link.size());
  const auto second = consume_version(text);
  if (!first || !second || second->parts < 2 || link == "." || starts_with(text, ".")) return {};
  const std::string_view word = trim(link, " _-./;");
  const int order = compare(second->version, first->version, std::min(first->parts, second->parts));
  const bool is_later_rocm =
      order > 0 && (second->version.major == first->version.major || is_rocm_release(second->version));
  const bool is_second =
      word.empty() ? is_later_rocm : order != 0 && is_member({"to", "through", "or", "and", "\xe2\x80\x93"}, word);
  return is_second ? Readings{*second} : Readings{};
}

// What both can mean, in as many numbers as either gives.
Readings in_common(const Readings& earlier, const Readings& later) {
  Readings common;
  for (const WrittenVersion& a : earlier) {
    for (const WrittenVersion& b : later) {
      if (compare(a.version, b.version, std::min(a.parts, b.parts)) == 0) common.push_back(a.parts < b.parts ? b : a);
    }
  }
  return common;
}

}  // namespace

std::vector<WrittenVersion> versions_in_pin(std::string_view text) {
  const std::string pin = join(words(lower(text), "\"'"), "");
  Readings found;
  for (std::size_t at = 1; at < pin.size(); ++at) {
    if (!is_digit(pin[at]) || is_digit(pin[at - 1])) continue;
    const Readings next = readings_at(pin, at);
    if (next.empty()) continue;
    if (const Readings second = second_version(std::string_view(pin).substr(at)); !second.empty())
      return {next[0], second[0]};
    const Readings common = found.empty() ? next : in_common(found, next);
    if (common.empty()) return {found[0], next[0]};
    found = common;
  }
  return found;
}

bool has_rocms_version(std::string_view package) {
  const auto fits = [package](std::string_view pattern) { return ends_like(package, pattern); };
  return any_of(rocm_packages, fits);
}

}  // namespace rocmprobe
