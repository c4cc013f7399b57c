#include "coverage/device_fit.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

// The runtime has up to three ways to take a bundle apart, and some go on past a GPU that has no code.
LoadRule order_rule(const Bundle& bundle, bool is_after_gap) {
  if (!is_after_gap) return LoadRule::gpu_before_gap;
  if (bundle.compression > 0) return LoadRule::compressed_after_gap;
  return has_generic_target(bundle) ? LoadRule::generic_after_gap : LoadRule::gpu_after_gap;
}

TargetIds both_sides(const Neighbours& neighbours) {
  TargetIds others = neighbours.before;
  append(others, neighbours.after);
  return in_table_order(std::move(others));
}

Obstruction sharing_in(const Bundle& bundle, const TargetId& gpu, const Neighbours& neighbours,
                       const Runtime& runtime) {
  const TargetIds others = both_sides(neighbours);
  for (const TargetId& other : others) {
    const CodeObject* code = other.sramecc != FeatureState::any ? code_for(bundle, other, runtime) : nullptr;
    const auto shares_it = [&](const TargetId& id) {
      return !features_agree({{}, id.sramecc}, other) && code_for(bundle, id, runtime) == code;
    };
    if (code != nullptr && runtime.hip && (shares_it(gpu) || any_of(others, shares_it)))
      return {{hip_loads(LoadRule::shared_across_ecc, *runtime.hip), LoadRule::shared_across_ecc}, other};
  }
  return {};
}

// Whether the loss of this bundle takes all others with it.
bool is_vital(const Bundle& bundle, const Runtime& runtime) {
  return has_managed_variable(bundle) || runtime.settings.loads_eagerly ||
         (runtime.hip && hip_loads(LoadRule::beside_gap, *runtime.hip) == Truth::no);
}

Obstruction obstruction_in(const Bundle& bundle, const TargetId& gpu, const Neighbours& neighbours,
                           const Runtime& runtime) {
  Obstruction worst = sharing_in(bundle, gpu, neighbours, runtime);
  for (const bool is_after : {true, false}) {
    const LoadRule rule = order_rule(bundle, is_after);
    Truth goes_on = runtime.hip ? hip_loads(rule, *runtime.hip) : is_after ? Truth::unknown : Truth::yes;
    if (runtime.hip && neighbours.managed_bundles > (has_managed_variable(bundle) ? 1U : 0U))
      goes_on = std::min(is_after ? goes_on : Truth::yes, hip_loads(LoadRule::registered_late, *runtime.hip));
    for (const TargetId& other : is_after ? neighbours.before : neighbours.after) {
      const Truth truth = std::max(goes_on, finds_entry(bundle, other, runtime));
      if (truth < worst.loading.truth) worst = {{truth, rule}, other, is_after};
    }
  }
  return worst;
}

// Counts the bundles that are lost for certain, unless those that may be lost would make it worse.
Obstruction lost_bundles(const Contents& contents, const TargetId& gpu, const Neighbours& neighbours,
                         const Runtime& runtime) {
  Obstruction by_truth[2];  // those that are lost, and those that are or may be
  std::size_t bundles = 0;
  for (const Bundle& bundle : contents.bundles) {
    if (bundle.is_embedded || code_for(bundle, gpu, runtime) == nullptr) continue;
    ++bundles;
    const Obstruction own = obstruction_in(bundle, gpu, neighbours, runtime);
    for (auto level = static_cast<std::size_t>(own.loading.truth); level < std::size(by_truth); ++level) {
      Obstruction& all = by_truth[level];
      if (all.lost == 0) all = {{static_cast<Truth>(level), own.loading.rule}, own.other, own.is_after_other};
      all.stops_process = all.stops_process || is_vital(bundle, runtime);
      all.loses_managed_variable = all.loses_managed_variable || has_managed_variable(bundle);
      ++all.lost;
    }
  }
  const auto is_total = [bundles](const Obstruction& all) { return all.stops_process || all.lost == bundles; };
  Obstruction chosen = by_truth[by_truth[0].lost > 0 && is_total(by_truth[0]) == is_total(by_truth[1]) ? 0 : 1];
  chosen.bundles = bundles;
  return chosen;
}

std::optional<Obstruction> crowding_of(const Contents& contents, const Neighbours& neighbours, const Runtime& runtime) {
  if (!contents.is_host || !runtime.hip) return std::nullopt;
  const Truth starts = hip_loads(LoadRule::three_architectures, *runtime.hip);
  const TargetIds others = both_sides(neighbours);
  if (starts == Truth::yes || others.size() < 2) return std::nullopt;
  return Obstruction{{starts, LoadRule::three_architectures}, others.back(), false, true};
}

Obstruction obstruction_of(const Binary& file, const Fit& fit, const Neighbours& neighbours) {
  if (const auto crowding = crowding_of(file.contents, neighbours, fit.runtime)) return *crowding;
  // It opens kpack archives, and loads loose code, for one GPU at a time.
  Obstruction worst = file.contents.is_host && !file.contents.kpack_reference
                          ? lost_bundles(file.contents, fit.gpu, neighbours, fit.runtime)
                          : Obstruction{};
  for (const bool is_after : {true, false}) {
    for (const TargetId& other : is_after ? neighbours.before : neighbours.after) {
      Loading stop = stop_for_others(file, other, fit.runtime);
      // The runtime stops only at the bundles that it has when it starts.
      if (stop.rule == LoadRule::beside_gap && neighbours.managed_bundles > 0 && fit.runtime.hip)
        stop.truth = std::max(stop.truth, hip_loads(LoadRule::registered_late, *fit.runtime.hip));
      if (stop.truth != Truth::yes && stop.truth <= worst.loading.truth) worst = {stop, other, is_after, true};
    }
  }
  return worst;
}

Truth takes_completion_action(const Runtime& runtime) {
  return runtime.hip ? hip_loads(LoadRule::completion_action, *runtime.hip) : Truth::yes;
}

Loading launching_of(const Contents& contents, const Device& device, const Runtime& runtime) {
  Loading worst;
  for (const Bundle& bundle : contents.bundles) {
    const CodeObject* code = code_for(bundle, device.id, runtime);
    if (code == nullptr) continue;
    if (code->takes_hostcall_buffer && device.lacks_atomics) return {Truth::no, LoadRule::hostcall_without_atomics};
    if (code->takes_completion_action) worst = {takes_completion_action(runtime), LoadRule::completion_action};
  }
  return worst;
}

}  // namespace

Neighbours neighbours_of(const Inventory& inventory, const std::vector<Device>& devices, std::size_t number) {
  Neighbours neighbours;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    TargetIds& side = i < number ? neighbours.before : neighbours.after;
    const TargetId& id = devices[i].id;
    if (devices[i].drivable && !(id == devices[number].id) && !has_target(side, id)) side.push_back(id);
  }
  if (neighbours.before.empty() && neighbours.after.empty()) return neighbours;
  for (const Binary& file : inventory.binaries) {
    for (const Bundle& bundle : file.contents.bundles)
      neighbours.managed_bundles += has_managed_variable(bundle) ? 1U : 0U;
  }
  return neighbours;
}

DeviceFit device_fit_of(const Inventory& inventory, const UnitFits& fits, const Device& device,
                        const Neighbours& neighbours) {
  if (fits.unit.kernel_folder || !device.drivable) return {};
  const Fit& fit = fit_for(fits, device.id);
  DeviceFit worst;
  const auto badness = [](const DeviceFit& one) { return std::pair(one.obstruction.loading.truth, one.kernels.truth); };
  for (const Binary* file : files_loaded_for(inventory, fits.unit, fit.holding)) {
    const DeviceFit own{file, obstruction_of(*file, fit, neighbours),
                        launching_of(file->contents, device, fit.runtime)};
    if (badness(own) < badness(worst)) worst = own;
  }
  return worst;
}

bool needs_hidden_arguments(const std::vector<Device>& devices, const std::vector<Runtime>& runtimes) {
  const auto refuses_some = [](const Runtime& runtime) { return takes_completion_action(runtime) != Truth::yes; };
  return any_of(devices, [](const Device& device) { return device.lacks_atomics; }) ||
         (!devices.empty() && any_of(runtimes, refuses_some));
}

}  // namespace rocmprobe
