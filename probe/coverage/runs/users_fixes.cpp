#include "coverage/runs/users_fixes.hpp"

#include "artifacts/file_names.hpp"
#include "artifacts/python/pip_sdk.hpp"
#include "coverage/verdict.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// pip install 'torch[device-gfx1201]'
std::string device_wheel(const std::string& project, const TargetIds& gpus) {
  Strings extras;
  for (const std::string& processor : processors_of(gpus)) extras.push_back("device-" + processor);
  return "pip install '" + project + "[" + join(extras, ",") + "]'";
}

std::optional<Message> package_fix(const UsedFile& used, const std::string& package, const Process& process,
                                   const Unit& unit, const TargetIds& gpus) {
  const InstalledFile& file = *used.loaded.file;
  const std::string sdk = file_name(sdk_package_holding(used.loaded.path));
  const std::string wanted = in_words(processors_of(gpus));
  const std::string index = ", from the index that it came from";
  // The SDK leaves its optional libraries out of some device wheels.
  if (!sdk.empty() && is_optional(unit)) return std::nullopt;
  if (starts_with(sdk, sdk_development_tree)) {
    return "run `rocm-sdk init`, which links the device files into " + sdk + "; if they are not installed, first " +
           device_wheel("rocm", gpus);
  }
  if (sdk == sdk_libraries) return "install the SDK's device wheel with " + device_wheel("rocm", gpus) + index;
  if (!sdk.empty()) return "install the SDK's libraries for the family of " + wanted + ", from that family's index";
  if (package.empty()) return std::nullopt;
  if (unit.kernel_folder && unit.library->kernels == KernelStore::packs && has_sdk_file(process))
    return "install the amd-torch-device wheel for its family, which " + device_wheel(package, gpus) + " brings";
  if (!unit.kernel_folder && file.contents.kpack_reference)
    return "install its device wheel with " + device_wheel(package, gpus) + index;
  return "install a build of " + package + " that has " + wanted +
         ", or build it from source; most take PYTORCH_ROCM_ARCH='" + join(processors_of(gpus), ";") + "'";
}

}  // namespace

UsersFixes::UsersFixes(LoadTools& tools, const StartingPoints& starts, const GpuUsage& usage)
    : tools_(tools), starts_(starts), usage_(usage) {
  for (const UsedFile& used : usage.files) {
    if (used.binary) by_binary_.emplace(*used.binary, &used);
    if (used.kernel_folder) by_folder_.emplace(*used.kernel_folder, &used);
  }
}

const std::vector<UsersFixes::HiddenCopy>& UsersFixes::copies_hidden_by(const UsedFile& used) {
  const auto [at, is_new] = hidden_.try_emplace(&used);
  if (!is_new || used.loaded.file->problem) return at->second;
  const Machine& machine = tools_.files.machine();
  const Process& process = starts_.all[used.start].process;
  // A link's target looks for its kernels in another place.
  Strings paths{used.loaded.file->location};
  if (used.loaded.loader)
    append(paths, tools_.paths.copies_of(process, used.loaded.loader, file_name(used.loaded.path)));
  std::set<std::string> seen{resolved(machine, parent_path(used.loaded.path))};
  for (const std::string& path : paths) {
    if (!seen.insert(resolved(machine, parent_path(path))).second) continue;
    HiddenCopy copy{normal_path(path), gpu_usage_of(tools_.files, load_file(tools_.files, path)), {}};
    copy.units = units_of(copy.usage.inventory);
    erase_where(copy.units,
                [&](const Unit& unit) { return unit.kernel_folder ? unit.library != used.row : unit.name != path; });
    if (!copy.units.empty()) at->second.push_back(std::move(copy));
  }
  return at->second;
}

std::optional<Message> UsersFixes::fix_for(const Unit& unit, const TargetIds& gpus) {
  const auto& users = unit.kernel_folder ? by_folder_ : by_binary_;
  const auto found = users.find(unit.kernel_folder ? *unit.kernel_folder : unit.files.at(0).binary);
  if (found == users.end()) return std::nullopt;
  const UsedFile& used = *found->second;
  // Where a setting has sent the search astray, the fix is about that.
  if (unit.kernel_folder ? usage_.inventory.kernel_folders[*unit.kernel_folder].origin != KernelFolder::library
                         : !runtime_settings(tools_.files.machine()).only_kpack_archives.empty())
    return std::nullopt;
  for (const HiddenCopy& copy : copies_hidden_by(used)) {
    const auto serves_all = [&](const Unit& own) {
      return all_of(gpus, [&](const TargetId& gpu) {
        return verdict_of(fit_of(copy.usage.inventory, own, gpu, nullptr), Standard::serves).status == Status::ok;
      });
    };
    if (!all_of(copy.units, serves_all)) continue;
    return "use " + copy.path + ", which has " + in_words(processors_of(gpus)) + ": " + used.loaded.name +
           " hides it, so remove that, or take its folder off the search path";
  }
  const auto [package, is_new] = distributions_.try_emplace(&used);
  if (is_new) package->second = distribution_holding(tools_.files.machine(), used.loaded.path);
  return package_fix(used, package->second, starts_.all[used.start].process, unit, gpus);
}

Findings UsersFixes::applied_to(Findings findings, const Coverage& coverage) {
  std::map<std::string_view, const UnitFits*> by_name;
  for (const UnitFits& fits : coverage) by_name.emplace(fits.unit.name, &fits);
  for (Finding& finding : findings) {
    const auto found = by_name.find(finding.file);
    if ((finding.code != Code::arch_missing && finding.code != Code::optional_gap) || found == by_name.end()) continue;
    TargetIds gpus;
    for (const Fit& fit : found->second->fits) {
      if (is_member(finding.archs, to_string(fit.gpu))) gpus.push_back(fit.gpu);
    }
    const auto fix = fix_for(found->second->unit, gpus);
    if (!fix) continue;
    finding.fix = finding.level == Level::error ? *fix : "nothing, unless a call fails there; then " + *fix;
    // Files that need different wheels do not share a finding.
    if (const std::string package = python_package_holding(finding.file); finding.cause && !package.empty())
      finding.cause = "in " + package + " " + *finding.cause;
  }
  return findings;
}

}  // namespace rocmprobe
