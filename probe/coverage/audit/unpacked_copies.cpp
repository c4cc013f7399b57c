#include "coverage/audit/unpacked_copies.hpp"

#include <functional>
#include <map>
#include <set>

#include "artifacts/file_names.hpp"
#include "coverage/audit/pairing.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// How many packages a file lies in.
std::size_t depth_of(const std::string& path) {
  std::size_t depth = 0;
  for (auto at = path.find(into_package); at != std::string::npos; at = path.find(into_package, at + 1)) ++depth;
  return depth;
}

// Tells whether a path lies deeper than the outermost of these, since a release may be given inside one archive.
auto is_packed_among(const Strings& paths) {
  std::size_t outermost = std::string::npos;
  for (const std::string& path : paths) outermost = std::min(outermost, depth_of(path));
  return [outermost](const std::string& path) { return depth_of(path) > outermost; };
}

// Leaves out each unpacked file of which a package has a namesake.
ComparedFiles without_unpacked_copies(const ComparedFiles& all) {
  const auto is_packed = is_packed_among(all.paths);
  std::set<std::string> packed;
  for (const std::string& path : all.paths) {
    if (is_packed(path)) packed.insert(plain_path(file_name(path)));
  }
  return files_where(
      all, [&](const std::string& path) { return is_packed(path) || packed.count(plain_path(file_name(path))) == 0; });
}

struct Counterpart {
  std::string path;
  std::string name;
  std::optional<Unit> unit{};  // nothing for a file with no GPU code
};
using Counterparts = std::vector<std::optional<Counterpart>>;

// For each old file, its counterpart among the new binaries whose paths are wanted.
template <class IsWanted>
Counterparts counterparts_among(const Releases& releases, const ComparedFiles& before, const ComparedFiles& after,
                                const Strings& all_paths, IsWanted is_wanted) {
  const ComparedFiles with_code = files_where(after, is_wanted);
  Strings bare_paths;
  Strings bare_names;
  for (std::size_t i = after.units.size(); i < all_paths.size(); ++i) {
    if (!is_wanted(all_paths[i])) continue;
    bare_paths.push_back(all_paths[i]);
    bare_names.push_back(releases.now.host_only_files[i - after.units.size()].name);
  }
  const auto pairs = pair_files(releases.old, before, releases.now, with_code);
  const auto bare_pairs = pair_paths(paths_of_binaries(releases.old, before), bare_paths);
  Counterparts found(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (const auto pair = pairs[i]) {
      const Unit& unit = with_code.units[*pair];
      found[i] = {with_code.paths[*pair], releases.now.binaries[unit.files[0].binary].name, unit};
    } else if (const auto bare = bare_pairs[i]) {
      found[i] = {bare_paths[*bare], bare_names[*bare]};
    }
  }
  return found;
}

// A package, and a folder that has a version of one of its files at the same path. Each is named only if it must have
// all the files: a folder may be just what someone unpacked to look at, and a package one of many that were installed.
struct Copies {
  std::string package;
  std::string folder;
};

// The name without its last steps.
std::string name_above(std::string name, std::size_t steps) {
  for (; steps > 0; --steps) {
    const std::size_t end = name.find_last_of("/!");
    name = end == std::string::npos ? "." : name.substr(0, end);
  }
  return name;
}

std::optional<Copies> copies_of(const std::string& old_path, const Counterpart& packed, const Counterpart& unpacked) {
  const std::string inside = packed.path.substr(package_in(packed.path).size());
  if (!ends_with("/" + plain_path(unpacked.path), plain_path(inside))) return std::nullopt;
  const std::size_t steps = words(inside, "/").size();
  const bool are_two_versions =
      steps > 1 && !ends_with("/" + name_above(unpacked.path, steps - 1), name_above(inside, steps - 1));
  const bool was_packed = depth_of(old_path) >= depth_of(packed.path);
  const bool was_unpacked = depth_of(old_path) <= depth_of(unpacked.path);
  return Copies{are_two_versions || was_packed ? name_above(packed.name, steps) : "",
                are_two_versions || was_unpacked ? name_above(unpacked.name, steps - 1) : ""};
}

// `lacking` is blamed if there is no counterpart, unless it is empty.
std::vector<Loss> losses_in_copy(const Releases& releases, const Unit& before, const std::optional<Counterpart>& after,
                                 const std::string& lacking) {
  if (after && after->unit)
    return after->unit->is_whole ? losses_of(releases, before, &*after->unit) : std::vector<Loss>{};
  if (!after && lacking.empty()) return {};
  std::vector<Loss> losses = losses_of(releases, before, nullptr);
  for (Loss& loss : losses) loss.lacking = after ? after->name : lacking;
  return losses;
}

}  // namespace

std::vector<Loss> losses_of_each_copy(const Releases& releases, const ComparedFiles& before,
                                      const ComparedFiles& after) {
  const Strings paths = paths_of_binaries(releases.now, after);
  const auto is_packed = is_packed_among(paths);
  if (!any_of(paths, is_packed)) return {};
  const Counterparts packed = counterparts_among(releases, before, after, paths, is_packed);
  const Counterparts unpacked = counterparts_among(releases, before, after, paths, std::not_fn(is_packed));

  const bool may_be_unread = has_unread_container(releases.now);
  std::map<std::string, Copies> by_old_package;
  for (std::size_t i = 0; i < before.units.size(); ++i) {
    const auto& in_package = packed[i];
    const auto& in_folder = unpacked[i];
    if (!in_package || !in_folder) continue;
    if (const auto copies = copies_of(before.paths[i], *in_package, *in_folder))
      by_old_package.emplace(package_in(before.paths[i]), may_be_unread ? Copies{} : *copies);
  }
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < before.units.size(); ++i) {
    const auto found = by_old_package.find(package_in(before.paths[i]));
    if (found == by_old_package.end()) continue;
    const Copies& copies = found->second;
    append(losses, losses_in_copy(releases, before.units[i], packed[i], copies.package));
    append(losses, losses_in_copy(releases, before.units[i], unpacked[i], copies.folder));
  }
  return losses;
}

std::vector<Loss> losses_of_whole_packages(const Releases& releases, const ComparedFiles& all_before,
                                           const ComparedFiles& all_after) {
  const ComparedFiles after = without_unpacked_copies(all_after);
  if (after.units.size() == all_after.units.size() || has_unread_container(releases.now)) return {};
  const ComparedFiles before =
      files_where(without_unpacked_copies(all_before), [](const std::string& path) { return depth_of(path) > 0; });
  std::set<std::string> packages;
  for (const std::string& path : before.paths) packages.insert(package_in(path));
  if (packages.size() < 2) return {};  // one archive may be an image, with many files of one name
  const auto pairs = pair_files(releases.old, before, releases.now, after);
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (!pairs[i]) append(losses, losses_of(releases, before.units[i], nullptr));
  }
  for (Loss& loss : losses) loss.is_in_leftover = true;
  return losses;
}

}  // namespace rocmprobe
