#include "commands/library_gate.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "coverage/libs/library_service.hpp"

namespace rocmprobe {
namespace {

// Code for a generic target is of use as long as the library serves one of its GPUs.
Service generic_service(const Survey& survey, const LibraryCode& code, const TargetId& target) {
  const auto stack = survey.stack_version();
  Service best{Status::missing};
  Service gap;
  Service partial;
  Strings lacking;
  for (const Arch& arch : arch_table()) {
    if (arch.generic != target.processor ||
        (stack && why_not_drivable(arch.name, stack->component, stack->known.version)))
      continue;
    const Service own = service_of(code, {std::string(arch.name), target.sramecc, target.xnack});
    if (truth_of(own.status) >= truth_of(best.status)) best = own;
    if (own.status == Status::warning) partial = own;
    if (truth_of(own.status) == Truth::yes) continue;
    if (lacking.empty()) gap = own;
    lacking.emplace_back(arch.name);
  }
  if (lacking.empty()) return partial;
  if (best.status == Status::unknown) return best;
  return {std::min(best.status, Status::warning),
          describe(code.library) + " does not serve its " + in_words(lacking, "or"), gap.fix, gap.from};
}

// The same for SPIR-V, which may run on any GPU.
Service spirv_service(const LibraryCode& code) {
  Service best{Status::missing, describe(code.library) + " serves no GPU", "install it again, with all of its kernels",
               code.library.library};
  for (const std::string& processor : processors_to_try(code)) {
    const Service own = service_of(code, {processor});
    if (own.status == Status::unknown) best = own;
    if (truth_of(own.status) != Truth::yes) continue;
    const auto is_for_some_calls = [](const Unit& unit) { return unit.role.needed_only_by != nullptr; };
    const std::string how = all_of(code.units, is_for_some_calls) ? " fully" : "";
    return {Status::warning, describe(code.library) + how + " serves only some of the GPUs that SPIR-V can run on",
            "see `rocmprobe libs " + code.library.name + "` for those", code.library.library};
  }
  return best;
}

Service target_service(const Survey& survey, const LibraryCode& code, const TargetId& target) {
  // Headers are compiled for the target itself, and not for the GPUs that it stands for.
  if (code.library.is_only_headers) return service_of(code, target);
  if (is_generic(target.processor)) return generic_service(survey, code, target);
  if (target.processor != spirv_target) return service_of(code, target);
  if (serves_every_gpu(code)) return {};
  return spirv_service(code);
}

// One obstacle that names every library whose answer has this status.
MaybeObstacle obstacle_of(const std::vector<Service>& services, Status status) {
  MaybeObstacle all;
  std::vector<Message> fixes;
  Strings files;
  for (const Service& service : services) {
    if (service.status != status) continue;
    if (!all) {
      all = Obstacle{service.reason, service.fix, {}, status == Status::missing};
    } else {
      all->reason = all->reason + "; " + service.reason;
      if (!has_item(fixes, service.fix)) all->fix = all->fix + "; " + service.fix;
    }
    fixes.push_back(service.fix);
    if (!service.from.empty()) add_distinct(files, service.from);
    all->from = in_words(files);
  }
  return all;
}

// For a target that passes.
Findings caveats_of(const TargetId& target, const std::vector<Service>& services) {
  const std::string name = to_string(target);
  Findings findings;
  for (const auto& [status, reason, fix, from, lack, spared] : services) {
    if (status != Status::warning && status != Status::missing) continue;
    const char* outcome = status == Status::missing ? " is kept, since ROCMPROBE_NEEDS is warn, but " : " passes, but ";
    findings.emplace_back(warning(Code::library_lacks_gpu, name + outcome + reason, fix, from)).archs = {name};
  }
  return findings;
}

}  // namespace

std::vector<MaybeObstacle> library_obstacles(const Survey& survey, const Strings& names, const TargetIds& targets,
                                             bool only_warn, Findings& findings) {
  LibrarySearch search(survey.machine(), survey.install());
  InstalledFiles files(survey.machine());
  std::vector<std::vector<Service>> services(targets.size());
  for (const std::string& name : names) {
    const auto library = search.find(name);
    if (!library) {
      add_once(findings, search.absence_of(name));
      continue;
    }
    const LibraryCode code = read_library_code(files, *library, search.folders());
    for (std::size_t i = 0; i < targets.size(); ++i) services[i].push_back(target_service(survey, code, targets[i]));
  }
  std::vector<MaybeObstacle> obstacles;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    MaybeObstacle obstacle = only_warn ? std::nullopt : obstacle_of(services[i], Status::missing);
    if (obstacle) obstacle->fix = obstacle->fix + "; or set ROCMPROBE_NEEDS=warn to build it anyway";
    // The user can accept a gap that is named, and not one that nobody has seen.
    if (!obstacle) obstacle = obstacle_of(services[i], Status::unknown);
    if (!obstacle) append(findings, caveats_of(targets[i], services[i]));
    obstacles.push_back(std::move(obstacle));
  }
  append(findings, search.warnings());
  for (const Finding& fault : fault_warnings(files.faults())) add_once(findings, fault);
  return obstacles;
}

Findings rocblas_warnings(const Survey& survey) {
  const std::vector<Device> devices = drivable_devices(survey.devices());
  if (devices.empty()) return {};
  LibrarySearch search(survey.machine(), survey.install());
  const auto rocblas = search.find("rocblas");
  if (!rocblas || rocblas->library.empty()) return {};
  InstalledFiles files(survey.machine());
  const LibraryCode code = read_library_code(files, *rocblas, search.folders());
  Findings findings;
  TargetIds asked;
  for (const Device& device : devices) {
    if (has_target(asked, device.id)) continue;
    asked.push_back(device.id);
    const auto [status, reason, fix, from, lack, spared] = service_of(code, device.id);
    const std::string outcome =
        status == Status::missing ? "programs that call rocBLAS fail on the " + device.id.processor + ": " : "";
    // Libraries leave a GPU out of some source files on purpose, but not out of a kernel folder.
    if (truth_of(status) != Truth::yes || lack == Lack::some_of_folder)
      add_once(findings, warning(Code::library_lacks_gpu, outcome + reason, fix, from));
  }
  return findings;
}

}  // namespace rocmprobe
