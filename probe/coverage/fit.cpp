#include "coverage/fit.hpp"

#include "coverage/alternatives.hpp"

namespace rocmprobe {
namespace {

// Of the code that the GPU would get, or with no GPU of all of it. A library that is named for another GPU is never
// loaded.
Loading unit_loading(const Inventory& inventory, const Unit& unit, const std::optional<TargetId>& gpu,
                     const Runtime& runtime, bool is_in_place = false) {
  const auto of_file = [&](std::size_t binary) {
    const Binary& file = inventory.binaries[binary];
    return is_in_place && gpu ? loading_in_place(file, *gpu, runtime) : loading_of(file.contents, gpu, runtime);
  };
  if (unit.kernel_folder && gpu)
    return folder_fit_of(inventory.kernel_folders[*unit.kernel_folder], *gpu, runtime).loading;
  if (unit.kind == UnitKind::libraries && gpu) return of_file(holding_of(inventory, unit, *gpu, runtime).binary);
  Loading worst;
  for (const UnitFile& file : unit.files) worst = worse_of(worst, of_file(file.binary));
  return worst;
}

bool may_compile_spirv(const Inventory& inventory, const Unit& unit, const TargetId& gpu, const Runtime& runtime) {
  if (runtime.hip && hip_loads(LoadRule::spirv, *runtime.hip) == Truth::no) return false;
  return any_of(unit.files, [&](const UnitFile& file) {
    const Contents& contents = inventory.binaries[file.binary].contents;
    return has_spirv_in_place(contents, gpu, runtime) &&
           holding_of(inventory, file.binary, gpu, runtime).cover != Cover::full;
  });
}

Lack lack_of_folder(const Unit& unit, const FolderFit& folder) {
  if (folder.lack == FolderFit::nothing) return Lack::nothing;
  if (serves(folder) == Truth::unknown) return Lack::unknown;
  if (serves(folder) == Truth::yes) return is_optional(unit) ? Lack::some_of_optional_folder : Lack::some_of_folder;
  return is_spared(unit) ? Lack::folder_of_optional_library : Lack::code;
}

Lack lack_of_code(const Unit& unit, const Binary& nearest, const Holding& holding) {
  const Cover cover = holding.cover;
  if (cover > Cover::partial) return cover == Cover::full ? Lack::nothing : Lack::unknown;
  if (cover == Cover::none)
    return !unit.is_whole ? Lack::code_as_far_as_read : is_spared(unit) ? Lack::code_of_optional_library : Lack::code;
  if (const auto& kpack = nearest.contents.kpack_reference; kpack && holding.has_registered_gap)
    return kpack->shares_bundles ? Lack::some_shared_kpack_bundles : Lack::some_kpack_bundles;
  return unit.is_whole ? Lack::some_bundles : Lack::some_bundles_as_far_as_read;
}

void fit_folder(const Inventory& inventory, const Unit& unit, std::size_t folder, Fit& fit) {
  fit.is_passed_over = is_for_other_gpus(inventory.kernel_folders, folder, fit.gpu);
  if (fit.is_passed_over) return;
  fit.folder = folder_fit_of(inventory.kernel_folders[folder], fit.gpu, fit.runtime);
  fit.lack = lack_of_folder(unit, *fit.folder);
}

void fit_code(const Inventory& inventory, const Unit& unit, Fit& fit) {
  const TargetId& gpu = fit.gpu;
  fit.holding = holding_of(inventory, unit, gpu, fit.runtime);
  for (const Binary* file : files_loaded_for(inventory, unit, fit.holding)) {
    fit.stop = worse_of(fit.stop, stop_for_gpu(*file, gpu, fit.runtime));
    if (has_stripped_code(file->contents, gpu)) fit.loading = {Truth::no, LoadRule::stripped};
  }
  if (fit.holding.cover == Cover::full) {
    const auto misleads = [&](const UnitFile& file) { return belies_its_name(inventory, file, gpu.processor); };
    if (unit.kind == UnitKind::code_objects && any_of(unit.files, misleads)) fit.lack = Lack::file_named_for_it;
    return;
  }
  const Binary& nearest = inventory.binaries[fit.holding.binary];
  if (!fit.gets_spirv) fit.lack = lack_of_code(unit, nearest, fit.holding);
  fit.has_processor = is_member(processors_of(targets_in(inventory, unit)), gpu.processor);
  fit.needs_xnack = gpu.xnack == FeatureState::any &&
                    holding_of(inventory, unit, {gpu.processor, gpu.sramecc, FeatureState::on}).cover == Cover::full;
}

bool lacks_kernels(const Inventory& inventory, const Unit& unit, const TargetId& gpu, const Runtime& runtime) {
  for (const UnitFile& file : unit.files) {
    for (const MissingKernel& kernel : inventory.binaries[file.binary].contents.kernels.missing) {
      if (lacks_kernel(kernel, gpu, runtime)) return true;
    }
  }
  return false;
}

// A HIP that the files are held against, and those of them that it never gets.
struct NamedHip {
  Version hip;
  std::set<std::string> for_others;
};

// Nothing if all of its files are for other HIPs.
std::optional<Unit> part_for(const NamedHip& named, const Inventory& inventory, Unit unit) {
  if (unit.files.empty()) return unit;
  erase_where(unit.files,
              [&](const UnitFile& file) { return named.for_others.count(inventory.binaries[file.binary].name) > 0; });
  return unit.files.empty() ? std::nullopt : std::optional(std::move(unit));
}

std::vector<LoadGap> for_hip_gaps(const Inventory& inventory, const Unit& whole, const TargetIds& targets,
                                  const std::vector<NamedHip>& hips) {
  std::vector<LoadGap> gaps;
  for (const NamedHip& named : hips) {
    const auto unit = part_for(named, inventory, whole);
    if (!unit) continue;
    const Runtime runtime{named.hip, "--for-hip"};
    Loading worst = targets.empty() ? unit_loading(inventory, *unit, {}, runtime) : Loading{};
    for (const TargetId& target : targets) worst = worse_of(worst, unit_loading(inventory, *unit, target, runtime));
    if (worst.truth != Truth::yes) gaps.push_back({worst, runtime});
  }
  return gaps;
}

}  // namespace

void add_devices(const std::vector<Device>& devices, Question& question) {
  question.devices = devices;
  TargetIds driven;
  for (const Device& device : devices) {
    if (!has_target(question.targets, device.id)) question.targets.push_back(device.id);
    if (device.drivable && !has_target(driven, device.id)) driven.push_back(device.id);
  }
  for (Runtime& runtime : question.runtimes) runtime.sees_several_architectures = driven.size() > 1;
}

Fit fit_of(const Inventory& inventory, const Unit& unit, const TargetId& gpu, const std::vector<Runtime>* runtimes) {
  Fit fit{gpu};
  fit.compiles_at_run_time = compiles_at_run_time(unit.library);
  fit.is_for_some_calls = unit.role.needed_only_by != nullptr;
  if (runtimes != nullptr) {
    fit.runtime = runtimes->at(unit.kernel_folder ? inventory.kernel_folders[*unit.kernel_folder].runtime
                                                  : inventory.binaries[unit.files[0].binary].runtime);
    fit.gets_spirv = may_compile_spirv(inventory, unit, gpu, fit.runtime);
  }
  fit.lacks_kernels = lacks_kernels(inventory, unit, gpu, fit.runtime);
  if (unit.kernel_folder) {
    fit_folder(inventory, unit, *unit.kernel_folder, fit);
  } else {
    fit_code(inventory, unit, fit);
  }
  if (runtimes != nullptr && !fit.is_passed_over)
    fit.loading = fit.folder ? fit.folder->loading : unit_loading(inventory, unit, gpu, fit.runtime, true);
  return fit;
}

Coverage coverage_of(const Inventory& inventory, const Question& question) {
  TargetIds gpus;
  for (const Device& device : question.devices) gpus.push_back(device.id);
  const TargetIds targets = in_table_order(question.targets);

  std::vector<NamedHip> hips;
  hips.reserve(question.for_hip.size());
  for (const Version& hip : question.for_hip) hips.push_back({hip, files_for_other_hips(inventory, hip)});
  // Where an audit holds the links against the install's HIP, the formats count for the same files.
  NamedHip installed;
  if (const auto hip = question.hip_libraries.empty() ? std::nullopt : question.runtimes[0].hip)
    installed = {*hip, files_for_other_hips(inventory, *hip)};

  Coverage coverage;
  for (const Unit& unit : units_of(inventory)) {
    const auto* runtimes = part_for(installed, inventory, unit) ? &question.runtimes : nullptr;
    std::vector<Fit> fits;
    fits.reserve(targets.size());
    for (const TargetId& target : targets)
      fits.push_back(fit_of(inventory, unit, target, has_target(gpus, target) ? runtimes : nullptr));
    coverage.push_back(
        {unit, targets_in(inventory, unit), std::move(fits), for_hip_gaps(inventory, unit, question.targets, hips)});
  }
  return coverage;
}

const Fit& fit_for(const UnitFits& fits, const TargetId& gpu) {
  return *first_of(fits.fits, [&gpu](const Fit& fit) { return fit.gpu == gpu; });
}

}  // namespace rocmprobe
