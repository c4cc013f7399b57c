#include "coverage/audit/compared_files.hpp"

#include "artifacts/file_names.hpp"
#include "coverage/pools.hpp"
#include "host/path.hpp"

namespace rocmprobe {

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

bool has_unread_container(const Inventory& inventory) {
  return any_of(inventory.binaries, [](const Binary& file) {
    return !file.problems.empty() && !file.contents.is_host && !has_binary_name(file.name);
  });
}

}  // namespace rocmprobe
