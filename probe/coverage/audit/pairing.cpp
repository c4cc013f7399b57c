#include "coverage/audit/pairing.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

#include "core/arch_names.hpp"
#include "coverage/alternatives.hpp"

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
  std::string package;                  // the innermost one's plain name
  std::vector<std::size_t> word_pairs;  // sorted hashes, of each word with the next
  bool is_for_a_gpu;
};

PathNames names_of(const std::string& path) {
  PathNames names{split(path, '/'), {}, {}, {}, contains(path, "*")};
  std::reverse(names.exact.begin(), names.exact.end());
  for (const std::string& name : names.exact) {
    names.plain.push_back(without_versions(name));
    if (names.package.empty() && ends_with(name, "!")) names.package = names.plain.back();
  }
  const Strings parts = words(path, std::string(name_separators) + "/");
  for (std::size_t i = 1; i < parts.size(); ++i)
    names.word_pairs.push_back(std::hash<std::string>()(parts[i - 1] + "." + parts[i]));
  std::sort(names.word_pairs.begin(), names.word_pairs.end());
  return names;
}

std::size_t likeness(const PathNames& a, const PathNames& b) {
  std::vector<std::size_t> shared;
  std::set_intersection(a.word_pairs.begin(), a.word_pairs.end(), b.word_pairs.begin(), b.word_pairs.end(),
                        std::back_inserter(shared));
  return 2 * shared.size() + (a.is_for_a_gpu == b.is_for_a_gpu ? 1 : 0);
}

// What two paths must share: their last `count` names, of which the last `exact` keep their versions.
struct PairingRule {
  bool same_package;
  std::size_t count;
  std::size_t exact;
};

std::string pairing_key(const PathNames& names, const PairingRule& rule) {
  std::string key = rule.same_package ? names.package + "!" : "";
  for (std::size_t i = 0; i < std::min(rule.count, names.exact.size()); ++i)
    key += (i < rule.exact ? names.exact : names.plain)[i] + "/";
  return key;
}

struct Pairing {
  std::vector<PathNames> old_names;
  std::vector<PathNames> new_names;
  std::vector<std::optional<std::size_t>> pairs;
  std::vector<bool> is_taken;
};

// The most alike go first, so that rocm7.0 stays with rocm7.0 when a release goes from 6.4 and 7.0 to 7.0 and 7.1.
void pair_among(const std::vector<std::size_t>& old, const std::vector<std::size_t>& now, Pairing& pairing) {
  constexpr std::size_t at_once = 64;  // keeps the work linear
  for (std::size_t start = 0; start < std::min(old.size(), now.size()); start += at_once) {
    std::multimap<std::size_t, std::pair<std::size_t, std::size_t>, std::greater<>> candidates;
    for (std::size_t i = start; i < std::min(old.size(), start + at_once); ++i) {
      for (std::size_t j = start; j < std::min(now.size(), start + at_once); ++j)
        candidates.emplace(likeness(pairing.old_names[old[i]], pairing.new_names[now[j]]), std::pair(old[i], now[j]));
    }
    for (const auto& candidate : candidates) {
      const auto [i, j] = candidate.second;
      if (pairing.pairs[i] || pairing.is_taken[j]) continue;
      pairing.pairs[i] = j;
      pairing.is_taken[j] = true;
    }
  }
}

void pair_by(const PairingRule& rule, Pairing& pairing) {
  std::map<std::string, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>> alike;
  for (std::size_t i = 0; i < pairing.old_names.size(); ++i) {
    if (!pairing.pairs[i]) alike[pairing_key(pairing.old_names[i], rule)].first.push_back(i);
  }
  for (std::size_t i = 0; i < pairing.new_names.size() && !alike.empty(); ++i) {
    const auto found = pairing.is_taken[i] ? alike.end() : alike.find(pairing_key(pairing.new_names[i], rule));
    if (found != alike.end()) found->second.second.push_back(i);
  }
  for (const auto& group : alike) pair_among(group.second.first, group.second.second, pairing);
}

}  // namespace

std::string without_versions(std::string_view name) {
  const Strings parts = words(lower(name), name_separators);
  Strings kept;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    // The tag of a Python extension, as in _C.cpython-312-x86_64-linux-gnu.so.
    if (i > 0 && parts.back() == "so" && (parts[i] == "cpython" || parts[i] == "abi3")) i = parts.size() - 1;
    if (i > 0 && is_version_word(parts[i])) continue;
    kept.push_back(parts[i]);
    // As in python3.12 or libk2.1.so, and not in libgemm_fp8.so.
    if (i + 1 < parts.size() && is_digit(parts[i + 1][0]) && contains(lower(name), parts[i] + "." + parts[i + 1]))
      kept.back().erase(kept.back().find_last_not_of("0123456789") + 1);
  }
  return join(kept, ".");
}

std::string plain_path(std::string_view path) {
  Strings names = split(path, '/');
  for (std::string& name : names) name = without_versions(name);
  return join(names, "/");
}

std::string variant_marks(std::string_view path) {
  return std::string(contains(find_arch_in_name(path).pattern, "*") ? " for a GPU" : "") +
         (without_rocm_version(path) != lower(path) ? " for a ROCm" : "");
}

std::string role_of_binary(std::string_view path) {
  const std::string own = lower(path.substr(path.find_last_of("/!") + 1));
  // A module for Windows has its Python's tag after the first dot.
  const std::string name = ends_with(own, ".pyd") ? own.substr(0, own.find('.')) + ".so" : own;
  const std::string plain = without_versions(find_arch_in_name(name).pattern);
  std::string_view stem = plain;
  consume(stem, "lib");
  const std::pair<std::string_view, std::string_view> on_linux[] = {{".dll", ".so"}, {".lib", ".a"}, {".exe", ""}};
  for (const auto& [ending, linux_ending] : on_linux) {
    if (ends_with(stem, ending))
      return std::string(stem.substr(0, stem.size() - ending.size())).append(linux_ending) + variant_marks(own);
  }
  return std::string(stem) + variant_marks(own);
}

std::vector<std::optional<std::size_t>> pair_paths(const Strings& old_paths, const Strings& new_paths) {
  constexpr std::size_t most_names = 16;
  Pairing pairing{
      {}, {}, std::vector<std::optional<std::size_t>>(old_paths.size()), std::vector<bool>(new_paths.size())};
  std::size_t longest = 0;
  for (const std::string& path : old_paths)
    longest = std::max(longest, pairing.old_names.emplace_back(names_of(path)).exact.size());
  for (const std::string& path : new_paths) pairing.new_names.push_back(names_of(path));
  for (const bool same_package : {true, false}) {
    for (std::size_t count = std::min(longest + 1, most_names); count > 0; --count) {
      for (const std::size_t exact : {count, std::size_t{1}, std::size_t{0}})
        pair_by({same_package, count, exact}, pairing);
    }
  }
  return pairing.pairs;
}

}  // namespace rocmprobe
