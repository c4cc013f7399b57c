#include "audit/pairing.hpp"

#include <algorithm>
#include <list>
#include <map>

namespace rocmprobe {
namespace {

// The '*' is where a name had an architecture.
constexpr std::string_view name_separators = "-._+~!*";

// 1, 0rc1, v2, b7500, cp312, rocm7, or a hash.
bool is_version_word(std::string_view word) {
  const auto digit = std::min(word.find_first_of("0123456789"), word.size());
  const bool is_hash =
      word.size() >= 7 && word.substr(1).find_first_not_of("0123456789abcdef") == std::string_view::npos;
  if (is_hash || digit == word.size()) return is_hash;
  return is_member({"", "v", "b", "r", "rc", "dev", "post", "git", "cp", "py", "rocm"}, word.substr(0, digit));
}

struct PathNames {
  Strings exact;  // from the file's own name outwards
  Strings plain;
};

PathNames names_of(const std::string& path) {
  PathNames names{split(path, '/'), {}};
  std::reverse(names.exact.begin(), names.exact.end());
  for (const std::string& name : names.exact) names.plain.push_back(without_versions(name));
  return names;
}

// The last `count` names, of which the last `exact` keep their versions.
std::string pairing_key(const PathNames& names, std::size_t count, std::size_t exact) {
  std::string key;
  for (std::size_t i = 0; i < std::min(count, names.exact.size()); ++i)
    key += (i < exact ? names.exact : names.plain)[i] + "/";
  return key;
}

}  // namespace

std::string without_versions(std::string_view name) {
  const Strings parts = words(lower(name), name_separators);
  Strings kept;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0 && is_version_word(parts[i])) continue;
    kept.push_back(parts[i]);
    // As in python3.12 or libk2.1.so, and not in libgemm_fp8.so.
    if (i + 1 < parts.size() && is_digit(parts[i + 1][0]) && contains(lower(name), parts[i] + "." + parts[i + 1]))
      kept.back().erase(kept.back().find_last_not_of("0123456789") + 1);
  }
  return join(kept, ".");
}

std::vector<std::optional<std::size_t>> pair_paths(const Strings& old_paths, const Strings& new_paths) {
  constexpr std::size_t most_names = 16;
  std::vector<PathNames> old_names;
  std::vector<PathNames> new_names;
  std::size_t longest = 0;
  for (const std::string& path : old_paths)
    longest = std::max(longest, old_names.emplace_back(names_of(path)).exact.size());
  for (const std::string& path : new_paths) new_names.push_back(names_of(path));

  std::vector<std::optional<std::size_t>> pairs(old_paths.size());
  std::vector<bool> is_taken(new_paths.size());
  for (std::size_t count = std::min(longest + 1, most_names); count > 0; --count) {
    for (const std::size_t exact : {count, std::size_t{1}, std::size_t{0}}) {
      std::map<std::string, std::list<std::size_t>> unpaired;
      for (std::size_t i = 0; i < old_names.size(); ++i) {
        if (!pairs[i]) unpaired[pairing_key(old_names[i], count, exact)].push_back(i);
      }
      for (std::size_t i = 0; i < new_names.size() && !unpaired.empty(); ++i) {
        const auto found = is_taken[i] ? unpaired.end() : unpaired.find(pairing_key(new_names[i], count, exact));
        if (found == unpaired.end()) continue;
        pairs[found->second.front()] = i;
        is_taken[i] = true;
        found->second.pop_front();
        if (found->second.empty()) unpaired.erase(found);
      }
    }
  }
  return pairs;
}

}  // namespace rocmprobe
