#include "coverage/holding.hpp"

#include <algorithm>

#include "core/arch_names.hpp"

namespace rocmprobe {

Holding holding_of(const Inventory& inventory, std::size_t binary, const TargetId& gpu, const Runtime& runtime) {
  const Binary& file = inventory.binaries[binary];
  const Bundles& bundles = file.contents.bundles;
  Holding holding{Cover::full, binary, bundles.size()};
  for (std::size_t i = bundles.size(); i-- > 0;) {
    if (code_for(bundles[i], gpu, runtime) != nullptr) {
      ++holding.bundles;
      holding.registered += bundles[i].is_embedded ? 0U : 1U;
    } else {
      holding.first_gap = i;
      holding.has_registered_gap = holding.has_registered_gap || !bundles[i].is_embedded;
    }
  }
  // Embedded code does not stand in for all of a binary's own kernels.
  holding.is_only_embedded = holding.has_registered_gap && holding.registered == 0 && holding.bundles > 0;
  if (holding.is_only_embedded) holding.bundles = 0;
  if (holding.bundles > 0 && (holding.bundles == bundles.size() || file.contents.is_pack)) return holding;
  const auto serves = [&gpu](const KpackPart& part) { return can_load(part.target, gpu); };
  const bool may_be_elsewhere = file.kpack.may_have_more && none_of(file.kpack.parts, serves);
  holding.cover = may_be_elsewhere ? Cover::elsewhere : holding.bundles > 0 ? Cover::partial : Cover::none;
  return holding;
}

Holding holding_of(const Inventory& inventory, const Unit& unit, const TargetId& gpu, const Runtime& runtime) {
  const std::size_t closest = closest_name(unit, gpu);
  std::optional<Holding> best;
  for (const UnitFile& file : unit.files) {
    if (closest > 0 && closeness(file.named_for, gpu.processor) < closest) continue;
    Holding own = holding_of(inventory, file.binary, gpu, runtime);
    if (unit.kind == UnitKind::code_objects && own.bundles > 0) own.cover = Cover::full;
    if (!best || own.cover > best->cover) best = own;
    if (own.cover == Cover::full) return own;
  }
  Holding holding = best.value_or(Holding{Cover::none});
  if (unit.kind != UnitKind::binary && !unit.is_whole && closest == 0) holding.cover = Cover::unknown;
  return holding;
}

std::vector<const Binary*> files_loaded_for(const Inventory& inventory, const Unit& unit, const Holding& holding) {
  std::vector<const Binary*> files;
  for (const UnitFile& file : unit.files) {
    const Binary& binary = inventory.binaries[file.binary];
    const bool is_chosen = file.binary == holding.binary && (unit.kind == UnitKind::binary || holding.bundles > 0);
    if (is_chosen || binary.is_linked_for_any_gpu) files.push_back(&binary);
  }
  return files;
}

std::size_t closest_name(const Unit& unit, const TargetId& gpu) {
  std::size_t closest = 0;
  if (unit.kind != UnitKind::libraries) return closest;
  for (const UnitFile& file : unit.files) closest = std::max(closest, closeness(file.named_for, gpu.processor));
  return closest;
}

bool belies_its_name(const Inventory& inventory, const UnitFile& file, const std::string& processor) {
  const auto serves = [&processor](const TargetId& id) { return can_load({id.processor}, {processor}); };
  return file.named_for == processor && none_of(targets_in(inventory.binaries[file.binary].contents.bundles), serves);
}

TargetIds targets_in(const Inventory& inventory, const Unit& unit) {
  TargetIds targets;
  for (const UnitFile& file : unit.files) {
    for (TargetId& target : targets_in(inventory.binaries[file.binary].contents.bundles))
      targets.push_back(std::move(target));
  }
  return in_table_order(std::move(targets));
}

}  // namespace rocmprobe
