#include "audit/coverage.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

bool is_loose(const Binary& file) {
  if (file.contents.is_host) return false;
  TargetIds ids;
  for (const Bundle& bundle : file.contents.bundles) {
    for (const CodeObject& object : bundle.objects) ids.push_back(object.id);
  }
  return file.contents.kpack_archive || processors_of(ids).size() == 1;
}

// Its kpack archive for this GPU is not here, and may be in a wheel that we were not given.
bool may_ship_separately(const KpackLinks& kpack, const TargetId& gpu) {
  const auto serves = [&gpu](const TargetId& id) { return can_load(id, gpu); };
  return kpack.may_have_more && std::none_of(kpack.targets.begin(), kpack.targets.end(), serves);
}

}  // namespace

std::vector<Unit> units_of(const Inventory& inventory) {
  struct Pool {
    Bundle code;
    Strings names;
    bool is_whole = true;
  };
  std::vector<Pool> pools(inventory.paths.size());
  std::vector<Unit> units;
  for (const Binary& file : inventory.binaries) {
    Pool& pool = pools[file.root];
    pool.is_whole = pool.is_whole && file.problems.empty();
    if (file.contents.bundles.empty()) continue;
    if (!is_loose(file)) {
      units.push_back({file.name, false, file.contents.bundles, file.problems.empty(), file.kpack});
      continue;
    }
    pool.names.push_back(file.name);
    for (const Bundle& bundle : file.contents.bundles)
      pool.code.objects.insert(pool.code.objects.end(), bundle.objects.begin(), bundle.objects.end());
  }
  for (std::size_t i = 0; i < pools.size(); ++i) {
    const Strings& names = pools[i].names;
    if (names.empty()) continue;
    const std::string name =
        names.size() == 1 ? names[0] : inventory.paths[i] + " (" + counted(names.size(), "code object file") + ")";
    units.push_back({name, true, {pools[i].code}, pools[i].is_whole, {}});
  }
  return units;
}

Coverage coverage_of(const Unit& unit, const TargetId& gpu) {
  Coverage coverage;
  for (std::size_t i = unit.bundles.size(); i-- > 0;) {
    const std::vector<CodeObject>& objects = unit.bundles[i].objects;
    if (std::any_of(objects.begin(), objects.end(),
                    [&gpu](const CodeObject& object) { return can_load(object.id, gpu); })) {
      ++coverage.bundles;
    } else {
      coverage.first_gap = i;
    }
  }
  if (coverage.bundles == unit.bundles.size()) return coverage;
  const bool may_be_elsewhere = may_ship_separately(unit.kpack, gpu) || (unit.is_pool && !unit.is_whole);
  coverage.cover = may_be_elsewhere ? Cover::unknown : coverage.bundles > 0 ? Cover::partial : Cover::none;
  return coverage;
}

bool is_gap(const Unit& unit, const Coverage& coverage, bool allow_partial) {
  // Where one bundle is enough, it may be among those that could not be read.
  if (allow_partial) return coverage.cover == Cover::none && unit.is_whole;
  return coverage.cover == Cover::none || coverage.cover == Cover::partial;
}

}  // namespace rocmprobe
