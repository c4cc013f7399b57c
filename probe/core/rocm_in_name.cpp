#include "core/rocm_in_name.hpp"

#include <map>
#include <tuple>

#include "core/releases.hpp"

namespace rocmprobe {
namespace {

struct RocmInName {
  std::string rest;    // the name, in lower case and without such numbers
  std::string number;  // the last one
};

RocmInName find_rocm_in_name(std::string_view name) {
  const std::string lowered = lower(name);
  RocmInName found;
  for (std::string_view rest = lowered; !rest.empty();) {
    found.rest += rest[0];
    rest.remove_prefix(1);
    if (!ends_with(found.rest, "rocm") && !ends_with(found.rest, "hip")) continue;
    if (ends_with(found.rest, "amdhip")) continue;  // its 64 is no version
    std::string_view number = rest.substr(std::min(rest.find_first_not_of("-_v"), rest.size()));
    const std::string_view start = number;
    while (!consume_digits(number).empty()) {
      rest = number;
      found.number = start.substr(0, start.size() - number.size());
      if (!consume(number, ".") && !consume(number, "_")) break;
    }
  }
  return found;
}

// Of 6.4, 6_4_1, 7, or with no dots 64, 641, 714 and 101.
std::optional<Version> hip_named_by(const std::string& number) {
  Strings parts = words(number, "._");
  // As in test_hip1 and test_hip2.
  if (parts.empty() || number == "1" || number == "2") return std::nullopt;
  if (parts.size() == 1) {
    const std::string digits = parts[0] + "0";
    const std::size_t major_digits = digits[0] == '1' ? 2 : 1;
    const bool has_long_minor = parts[0].size() == 3 && starts_with(digits, "71");
    parts = {digits.substr(0, major_digits), digits.substr(major_digits, has_long_minor ? 2 : 1)};
  }
  const auto version = parse_version(parts[0] + "." + parts[1]);
  return version ? hip_of_rocm(*version).value_or(*version) : version;
}

// The least is the closest. A HIP loads what was built with an older one of its major version.
using HipDistance = std::tuple<int, bool, std::int64_t>;

HipDistance distance_from(const Version& hip, const std::optional<Version>& named) {
  if (!named) return {1, false, 0};
  const auto rank = [](const Version& version) { return std::int64_t{version.major} * 100 + version.minor; };
  const std::int64_t ahead = rank(*named) - rank(hip);
  return {named->major == hip.major ? 0 : 2, ahead > 0, std::max(ahead, -ahead)};
}

// For each name in the path that mentions ROCm or HIP: what its alternatives share, and how closely it is named.
std::vector<std::pair<std::string, HipDistance>> choices_in(const std::string& path, const Version& hip) {
  std::vector<std::pair<std::string, HipDistance>> choices;
  for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find_first_of("/!", start), path.size());
    const RocmInName named = find_rocm_in_name(std::string_view(path).substr(start, end - start));
    if (contains(named.rest, "rocm") || contains(named.rest, "hip"))
      choices.emplace_back(path.substr(0, start) + named.rest, distance_from(hip, hip_named_by(named.number)));
  }
  return choices;
}

}  // namespace

std::string without_rocm_version(std::string_view path) { return find_rocm_in_name(path).rest; }

std::set<std::string> names_for_other_hips(const Strings& names, const Version& hip) {
  std::map<std::string, std::vector<std::pair<std::string, HipDistance>>> choices;  // by file
  for (const std::string& name : names) choices[name] = choices_in(name, hip);
  std::map<std::string, HipDistance> closest;
  for (const auto& file : choices) {
    for (const auto& [shared, distance] : file.second) {
      HipDistance& least = closest.emplace(shared, distance).first->second;
      least = std::min(least, distance);
    }
  }
  std::set<std::string> others;
  const auto is_not_closest = [&closest](const auto& choice) { return closest.at(choice.first) < choice.second; };
  for (const auto& file : choices) {
    if (any_of(file.second, is_not_closest)) others.insert(file.first);
  }
  return others;
}

}  // namespace rocmprobe
