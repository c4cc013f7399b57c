#include "coverage/audit/leftovers.hpp"

#include <set>
#include <utility>

#include "artifacts/file_names.hpp"
#include "coverage/alternatives.hpp"
#include "coverage/audit/pairing.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

std::vector<Loss> losses_of_other_versions(const Releases& releases, const ComparedFiles& before,
                                           const ComparedFiles& after,
                                           const std::vector<std::optional<std::size_t>>& pairs) {
  struct Versions {
    std::vector<std::size_t> old;
    Strings kept;  // the paths of their counterparts
  };
  std::map<std::string, Versions> by_plain_path;
  std::vector<bool> is_paired(after.units.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (!pairs[i]) continue;
    is_paired[*pairs[i]] = true;
    Versions& versions = by_plain_path[plain_path(after.paths[*pairs[i]])];
    versions.old.push_back(i);
    versions.kept.push_back(after.paths[*pairs[i]]);
  }
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < after.units.size(); ++i) {
    const auto found = is_paired[i] ? by_plain_path.end() : by_plain_path.find(plain_path(after.paths[i]));
    if (found == by_plain_path.end() || !after.units[i].is_whole) continue;
    const Versions& versions = found->second;
    // A further build for one GPU is no version of the build for all.
    const auto is_for_a_gpu = [](const std::string& path) { return contains(path, "*"); };
    if (is_for_a_gpu(after.paths[i]) && !any_of(versions.kept, is_for_a_gpu)) continue;
    // Code objects are often told apart by a number or a hash alone, and may be many.
    const bool is_loose = after.units[i].kind == UnitKind::code_objects;
    const std::size_t nearest = is_loose ? 0 : pair_paths({after.paths[i]}, versions.kept)[0].value_or(0);
    const auto is_for_other_rocm = [own = without_rocm_version(after.paths[i])](const std::string& kept) {
      return without_rocm_version(kept) == own;
    };
    for (Loss& loss : losses_of(releases, before.units[versions.old[nearest]], &after.units[i])) {
      loss.may_be_new = is_loose || any_of(versions.kept, is_for_other_rocm);
      if (loss.binary) losses.push_back(std::move(loss));
    }
  }
  return losses;
}

// The same for every version of a file or a package.
std::string versions_key(const std::string& path) { return plain_path(path) + variant_marks(path); }

std::string path_of(const Inventory& inventory, const Package& package) {
  const auto& [root, place] = package.shipment;
  return package_in(compared_path(inventory, root, place.empty() ? "member" : place + "/member").pattern);
}

// The new files and packages that have no unit to compare, each with the old unit that it is a version of.
using BareVersions = std::map<std::pair<std::string, std::size_t>, std::string>;  // by package and old unit

struct HostOnlyFiles {
  Strings paths;
  Strings names;
};

// By versions_key(). One that differs from a file with GPU code only by an architecture is no version of that.
std::map<std::string, HostOnlyFiles> host_only_versions(const Inventory& inventory, const ComparedFiles& compared) {
  const std::set<std::string> with_code(compared.paths.begin(), compared.paths.end());
  std::map<std::string, HostOnlyFiles> versions;
  for (const ShippedFile& file : inventory.host_only_files) {
    const std::string path = compared_path(inventory, file.root, file.path).pattern;
    if (with_code.count(path) > 0) continue;
    HostOnlyFiles& alike = versions[versions_key(path)];
    alike.paths.push_back(path);
    alike.names.push_back(file.name);
  }
  return versions;
}

// Those that had no GPU code in the baseline have none to lose.
void add_host_only_versions(const Releases& releases, const ComparedFiles& before, const ComparedFiles& after,
                            const std::vector<std::optional<std::size_t>>& pairs, BareVersions& bare) {
  auto old_versions = host_only_versions(releases.old, before);
  auto new_versions = host_only_versions(releases.now, after);
  for (std::size_t unit = 0; unit < pairs.size(); ++unit) {
    const auto pair = pairs[unit];
    if (!pair) continue;
    const HostOnlyFiles files = std::exchange(new_versions[versions_key(after.paths[*pair])], {});
    if (files.paths.empty()) continue;
    const auto earlier = pair_paths(files.paths, old_versions[versions_key(before.paths[unit])].paths);
    for (std::size_t i = 0; i < earlier.size(); ++i) {
      const std::string package = package_in(files.paths[i]);
      if (!earlier[i]) bare.emplace(std::pair(package.empty() ? files.paths[i] : package, unit), files.names[i]);
    }
  }
}

// A package that nothing paired with must have the files of the last version before it that kept some.
void add_packages_without_files(const Releases& releases, const ComparedFiles& before, const ComparedFiles& after,
                                const std::vector<std::optional<std::size_t>>& pairs, BareVersions& bare) {
  std::set<std::string> always_empty;  // by versions_key()
  for (const Package& package : releases.old.packages) {
    if (package.first_binary == package.end_of_binaries)
      always_empty.insert(versions_key(path_of(releases.old, package)));
  }
  // Both by package: the plain names of its files, and the old units that pair with some of them.
  std::map<std::string, std::set<std::string>> names;
  std::map<std::string, std::map<std::size_t, std::string>> kept;
  for (const std::string& path : after.paths) names[package_in(path)].insert(without_versions(file_name(path)));
  for (std::size_t unit = 0; unit < pairs.size(); ++unit) {
    if (const auto pair = pairs[unit])
      kept[package_in(after.paths[*pair])][unit] = without_versions(file_name(after.paths[*pair]));
  }
  std::map<std::string, std::string> latest;
  for (const auto& package : kept) {
    std::string& last = latest[versions_key(package.first)];
    if (natural_less(last, package.first)) last = package.first;
  }
  for (const Package& package : releases.now.packages) {
    const std::string own = path_of(releases.now, package);
    const std::string& last = latest[versions_key(own)];
    if (last.empty() || kept.count(own) > 0 || !natural_less(last, own)) continue;
    if (without_rocm_version(last) == without_rocm_version(own)) continue;
    if (always_empty.count(versions_key(package_in(before.paths[kept.at(last).begin()->first]))) > 0) continue;
    for (const auto& [unit, name] : kept.at(last)) {
      if (names[own].count(name) == 0) bare.emplace(std::pair(own, unit), package.name);
    }
  }
}

// A leftover copy also hides a new version that has no GPU code at all, or a new package that leaves the file out.
std::vector<Loss> losses_of_bare_versions(const Releases& releases, const ComparedFiles& before,
                                          const ComparedFiles& after,
                                          const std::vector<std::optional<std::size_t>>& pairs) {
  BareVersions bare;
  add_host_only_versions(releases, before, after, pairs, bare);
  if (!has_unread_container(releases.now)) add_packages_without_files(releases, before, after, pairs, bare);
  std::vector<Loss> losses;
  for (const auto& [place, name] : bare) {
    for (Loss& loss : losses_of(releases, before.units[place.second], nullptr)) {
      loss.lacking = name;
      losses.push_back(std::move(loss));
    }
  }
  return losses;
}

}  // namespace

std::vector<Loss> losses_behind_leftovers(const Releases& releases, const ComparedFiles& before,
                                          const ComparedFiles& after,
                                          const std::vector<std::optional<std::size_t>>& pairs) {
  std::vector<Loss> losses = losses_of_other_versions(releases, before, after, pairs);
  append(losses, losses_of_bare_versions(releases, before, after, pairs));
  return losses;
}

}  // namespace rocmprobe
