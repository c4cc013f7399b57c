#include "coverage/audit/compared_files.hpp"

#include <set>

#include "artifacts/file_names.hpp"
#include "core/package_names.hpp"
#include "coverage/audit/pairing.hpp"
#include "coverage/pools.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// A file's name, after that of its folder.
std::string link_key(const std::string& path) {
  return without_versions(contains(path, "/") ? file_name(parent_path(path)) : "") + "/" + file_name(path);
}

}  // namespace

ArchInName compared_path(const Inventory& inventory, std::size_t root, const std::string& path) {
  const InventoryRoot& given = inventory.roots[root];
  return find_arch_in_name(path.empty() ? given.name : join_path(given.prefix, path));
}

ComparedFiles compared_files_of(const Inventory& inventory) {
  ComparedFiles compared;
  std::map<std::string, std::size_t> by_pattern;
  for (std::size_t i = 0; i < inventory.binaries.size(); ++i) {
    const Binary& file = inventory.binaries[i];
    if (file.contents.bundles.empty() && file.problems.empty()) continue;
    const ArchInName named = compared_path(inventory, file.root, file.paths[0]);
    const auto [at, is_new] = by_pattern.emplace(named.pattern, compared.units.size());
    if (is_new) {
      compared.units.push_back({is_pooled(file) ? UnitKind::code_objects : UnitKind::libraries, file.name, {}});
      compared.paths.push_back(named.pattern);
    }
    Unit& unit = compared.units[at->second];
    if (!is_new) unit.name = find_arch_in_name(file.name).pattern;
    unit.files.push_back({i, named.processor});
    unit.is_whole = unit.is_whole && file.problems.empty();
  }
  return compared;
}

Strings paths_of_binaries(const Inventory& inventory, const ComparedFiles& compared) {
  Strings paths = compared.paths;
  for (const ShippedFile& file : inventory.host_only_files)
    paths.push_back(compared_path(inventory, file.root, file.path).pattern);
  return paths;
}

ComparedFiles without_replaced_packages(const Inventory& inventory, const ComparedFiles& all) {
  std::map<std::string, std::optional<PackageName>> packages;
  for (const std::string& path : paths_of_binaries(inventory, all)) packages.try_emplace(package_in(path));
  for (auto& [path, name] : packages) name = package_name_of(path);
  std::set<std::string> replaced;
  for (const auto& own : packages) {
    const auto replaces = [&name = own.second](const auto& other) {
      return name && other.second && is_replaced_by(*name, *other.second);
    };
    if (any_of(packages, replaces)) replaced.insert(own.first);
  }
  return files_where(all, [&replaced](const std::string& path) { return replaced.count(package_in(path)) == 0; });
}

std::string package_in(const std::string& path) { return path.substr(0, path.rfind(into_package) + 1); }

std::vector<std::optional<std::size_t>> pair_files(const Inventory& old, const ComparedFiles& before,
                                                   const Inventory& now, const ComparedFiles& after) {
  auto pairs = pair_paths(before.paths, after.paths);
  // A release may make a link of what was a file. Links are many, so only the very name in a like folder counts.
  std::map<std::string, std::size_t> links;
  for (std::size_t i = 0; i < after.units.size(); ++i) {
    for (const UnitFile& file : after.units[i].files) {
      const Strings& paths = now.binaries[file.binary].paths;
      for (std::size_t n = 1; n < paths.size(); ++n) links.emplace(link_key(paths[n]), i);
    }
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto link = links.find(link_key(old.binaries[before.units[i].files[0].binary].paths[0]));
    if (!pairs[i] && link != links.end()) pairs[i] = link->second;
  }
  return pairs;
}

bool has_unread_container(const Inventory& inventory) {
  return any_of(inventory.binaries, [](const Binary& file) {
    return !file.problems.empty() && !file.contents.is_host && !has_binary_name(file.name);
  });
}

}  // namespace rocmprobe
