#include "coverage/units.hpp"

#include "artifacts/file_names.hpp"
#include "core/arch_names.hpp"
#include "coverage/pools.hpp"

namespace rocmprobe {
namespace {

Unit unit_of_folder(const Inventory& inventory, std::size_t number) {
  const KernelFolder& folder = inventory.kernel_folders[number];
  Unit unit{UnitKind::code_objects, folder.name, {}, true, folder.owner, number, folder.role};
  for (const std::size_t binary : folder.binaries)
    unit.files.push_back({binary, find_arch_in_name(kernel_place(inventory.binaries[binary].paths[0]).file).processor});
  return unit;
}

}  // namespace

ArchInName arch_in_library_path(const std::string& path) {
  const std::size_t start = path.rfind(into_package) + 1;
  ArchInName found = find_arch_in_name(std::string_view(path).substr(start));
  found.pattern.insert(0, path, 0, start);
  return found;
}

std::vector<Unit> units_of(const Inventory& inventory) {
  std::vector<Unit> units;
  std::vector<bool> is_in_folder(inventory.binaries.size());
  for (const KernelFolder& folder : inventory.kernel_folders) {
    for (const std::size_t binary : folder.binaries) is_in_folder[binary] = true;
  }
  std::map<std::pair<std::size_t, std::string>, std::size_t> library_pools;  // by PATH and pattern
  for (std::size_t i = 0; i < inventory.binaries.size(); ++i) {
    const Binary& file = inventory.binaries[i];
    if (file.contents.bundles.empty() || is_pooled(file) || is_in_folder[i]) continue;
    const ArchInName named = file.contents.is_host ? arch_in_library_path(file.paths[0]) : ArchInName{};
    const std::size_t at = named.processor.empty()
                               ? units.size()
                               : library_pools.emplace(std::pair(file.root, named.pattern), units.size()).first->second;
    if (at == units.size()) {
      units.push_back(
          {UnitKind::binary, file.name, {}, true, file.contents.is_host ? library_of_file(file.name) : nullptr});
      units[at].role = file.role;
    } else {
      units[at].kind = UnitKind::libraries;
      units[at].name = shown_name_in(inventory.roots[file.root], named.pattern);
    }
    units[at].role = stricter_of(units[at].role, file.role);
    units[at].files.push_back({i, named.processor});
    units[at].is_whole = units[at].is_whole && file.problems.empty();
  }
  for (const Binary& file : inventory.binaries) {
    if (file.problems.empty() || !file.contents.bundles.empty()) continue;
    const auto pool = library_pools.find({file.root, arch_in_library_path(file.paths[0]).pattern});
    if (pool == library_pools.end()) continue;
    units[pool->second].kind = UnitKind::libraries;
    units[pool->second].is_whole = false;
  }
  // A program that links some of a pool has no choice.
  const auto is_optional_file = [&](const UnitFile& file) {
    return !inventory.binaries[file.binary].is_linked_for_any_gpu;
  };
  for (Unit& unit : units) {
    if (all_of(unit.files, is_optional_file)) continue;
    erase_where(unit.files, is_optional_file);
    if (unit.files.size() > 1) continue;
    unit.kind = UnitKind::binary;
    unit.name = inventory.binaries[unit.files[0].binary].name;
  }
  for (Unit& pool : code_object_pools(inventory, is_in_folder)) units.push_back(std::move(pool));
  for (std::size_t i = 0; i < inventory.kernel_folders.size(); ++i) {
    if (!inventory.kernel_folders[i].is_ignored) units.push_back(unit_of_folder(inventory, i));
  }
  return units;
}

std::string describe(const Unit& unit) {
  const std::size_t count = unit.files.size();
  if (count <= 1) return unit.name;
  return unit.name + " (" + counted(count, unit.kind == UnitKind::libraries ? "file" : "code object file") + ")";
}

}  // namespace rocmprobe
