#include "coverage/audit/unit_verdict.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

std::string gap_in_words(const Inventory& inventory, const Unit& unit, const TargetId& target,
                         const Coverage& coverage) {
  const bool only_xnack_differs =
      target.xnack == FeatureState::any &&
      coverage_of(inventory, unit, {target.processor, target.sramecc, FeatureState::on}).cover == Cover::full;
  if (only_xnack_differs) return to_string(target) + " with xnack off, which is the default";
  if (coverage.cover != Cover::partial) return to_string(target);
  const std::size_t bundles = inventory.binaries[coverage.binary].contents.bundles.size();
  return to_string(target) + " in " + std::to_string(bundles - coverage.bundles) + " of its " +
         counted(bundles, "bundle");
}

// A library that is named for another GPU is never loaded.
Loading unit_loading(const Inventory& inventory, const Unit& unit, const std::optional<TargetId>& gpu,
                     const Runtime& runtime) {
  if (unit.kernel_folder && gpu)
    return kernel_data_for(inventory.kernel_folders[*unit.kernel_folder], *gpu, runtime).loading;
  if (unit.kind == UnitKind::libraries && gpu)
    return loading_of(inventory.binaries[coverage_of(inventory, unit, *gpu).binary].contents, gpu, runtime);
  Loading worst;
  for (const UnitFile& file : unit.files)
    worst = worse_of(worst, loading_of(inventory.binaries[file.binary].contents, gpu, runtime));
  return worst;
}

// For a gap that is otherwise let pass. An old runtime stops at it, whether or not the program calls that code.
Loading loading_beside_gap(const Inventory& inventory, const UnitVerdict& verdict, const TargetId& gpu,
                           const Runtime& runtime) {
  if (!runtime.hip || verdict.unit.kind != UnitKind::binary || gap_for(verdict.gaps, gpu) != nullptr) return {};
  const std::size_t binary = verdict.unit.files[0].binary;
  if (!inventory.binaries[binary].contents.is_host || coverage_of(inventory, binary, gpu).cover > Cover::partial)
    return {};
  return {hip_loads(LoadRule::beside_gap, *runtime.hip), LoadRule::beside_gap};
}

bool may_compile_spirv(const Inventory& inventory, const Unit& unit, const TargetId& gpu, const Runtime& runtime) {
  if (runtime.hip && hip_loads(LoadRule::spirv, *runtime.hip) == Truth::no) return false;
  return std::any_of(unit.files.begin(), unit.files.end(), [&](const UnitFile& file) {
    const Contents& contents = inventory.binaries[file.binary].contents;
    return has_spirv_in_place(contents, gpu) && coverage_of(inventory, file.binary, gpu).cover != Cover::full;
  });
}

void judge_kernel_folder(const KernelFolder& folder, const TargetId& target, UnitVerdict& verdict) {
  const Gap gap{target, {Cover::none}, to_string(target), kernel_data_for(folder, target, {})};
  const Truth serves = gap.kernels.serves;
  if (serves == Truth::yes && gap.kernels.lack.empty()) return;
  const bool is_tolerated = serves == Truth::yes || (serves == Truth::no && folder.owner->is_optional);
  (is_tolerated ? verdict.tolerated : serves == Truth::no ? verdict.gaps : verdict.doubts).push_back(gap);
}

void judge_coverage(const Inventory& inventory, const TargetId& target, const AuditRules& rules, UnitVerdict& verdict) {
  const Unit& unit = verdict.unit;
  const Coverage coverage = coverage_of(inventory, unit, target);
  if (coverage.cover == Cover::full) return;
  const auto& kpack = inventory.binaries[coverage.binary].contents.kpack_reference;
  const bool is_partial = coverage.cover == Cover::partial;
  const bool one_is_enough = rules.allow_partial || rules.asks_if_usable;
  if (is_partial && rules.allow_partial && !kpack) return;
  // Where one bundle is enough, it may be among those that could not be read.
  const bool is_doubt = coverage.cover > Cover::partial || (one_is_enough && !unit.is_whole) ||
                        (is_partial && kpack && (one_is_enough || kpack->shares_bundles));
  const bool is_tolerated =
      rules.asks_if_usable && (is_partial || (unit.library != nullptr && unit.library->is_optional));
  (is_doubt       ? verdict.doubts
   : is_tolerated ? verdict.tolerated
                  : verdict.gaps)
      .push_back({target, coverage, gap_in_words(inventory, unit, target, coverage)});
}

const Runtime& runtime_of(const Inventory& inventory, const Unit& unit, const Expectation& expectation) {
  return expectation.runtimes.at(unit.kernel_folder ? inventory.kernel_folders[*unit.kernel_folder].runtime
                                                    : inventory.binaries[unit.files[0].binary].runtime);
}

void judge_for_hip(const Inventory& inventory, const Expectation& expectation, const Version& hip,
                   UnitVerdict& verdict) {
  const Runtime runtime{hip, "--for-hip"};
  Loading worst = expectation.targets.empty() ? unit_loading(inventory, verdict.unit, {}, runtime) : Loading{};
  for (const TargetId& target : expectation.targets)
    worst = worse_of(worst, unit_loading(inventory, verdict.unit, target, runtime));
  if (worst.truth != Truth::yes) verdict.load_gaps.push_back({std::nullopt, worst, runtime});
}

}  // namespace

UnitVerdict judge_unit(const Inventory& inventory, Unit unit, const Expectation& expectation, const AuditRules& rules) {
  UnitVerdict verdict{std::move(unit), {}};
  verdict.held = targets_in(inventory, verdict.unit);
  const Unit& judged = verdict.unit;
  if (rules.asks_if_usable && judged.library != nullptr && judged.library->kernels == KernelStore::run_time)
    return verdict;
  for (const TargetId& target : in_table_order(expectation.targets)) {
    const auto is_target = [&target](const Device& device) { return device.id == target; };
    const bool is_gpu = std::any_of(expectation.devices.begin(), expectation.devices.end(), is_target);
    const Runtime runtime = is_gpu ? runtime_of(inventory, judged, expectation) : Runtime{};
    const bool gets_spirv = is_gpu && may_compile_spirv(inventory, judged, target, runtime);
    if (judged.kernel_folder) {
      if (is_for_other_gpus(inventory.kernel_folders, *judged.kernel_folder, target)) continue;
      judge_kernel_folder(inventory.kernel_folders[*judged.kernel_folder], target, verdict);
    } else if (!gets_spirv) {
      judge_coverage(inventory, target, rules, verdict);
    }
    if (!is_gpu) continue;
    const Loading loading = worse_of(unit_loading(inventory, judged, target, runtime),
                                     loading_beside_gap(inventory, verdict, target, runtime));
    // SPIR-V that the runtime passes over is only a gap.
    if (loading.truth != Truth::yes && (gets_spirv || loading.rule != LoadRule::spirv))
      verdict.load_gaps.push_back({target, loading, runtime});
  }
  for (const Version& hip : expectation.for_hip) judge_for_hip(inventory, expectation, hip, verdict);
  return verdict;
}

const Gap* gap_for(const std::vector<Gap>& gaps, const TargetId& gpu) {
  const auto found = std::find_if(gaps.begin(), gaps.end(), [&gpu](const Gap& gap) { return gap.target == gpu; });
  return found != gaps.end() ? &*found : nullptr;
}

const LoadGap* load_gap_for(const UnitVerdict& verdict, const TargetId& gpu) {
  const std::vector<LoadGap>& gaps = verdict.load_gaps;
  const auto found = std::find_if(gaps.begin(), gaps.end(), [&gpu](const LoadGap& gap) { return gap.gpu == gpu; });
  return found != gaps.end() ? &*found : nullptr;
}

Truth unit_serves(const Inventory& inventory, const UnitVerdict& verdict, const TargetId& gpu) {
  if (gap_for(verdict.gaps, gpu) != nullptr) return Truth::no;
  for (const UnitFile& file : verdict.unit.files) {
    for (const MissingKernel& kernel : inventory.binaries[file.binary].contents.kernels.missing) {
      const auto is_for_gpu = [&gpu](const TargetId& target) { return can_load(target, gpu); };
      if (std::any_of(kernel.targets.begin(), kernel.targets.end(), is_for_gpu)) return Truth::no;
    }
  }
  if (const LoadGap* gap = load_gap_for(verdict, gpu)) return gap->loading.truth;
  return gap_for(verdict.doubts, gpu) != nullptr ? Truth::unknown : Truth::yes;
}

}  // namespace rocmprobe
