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
  Strings lacking;
  for (const Arch& arch : arch_table()) {
    if (arch.generic != target.processor ||
        (stack && why_not_drivable(arch.name, stack->component, stack->known.version)))
      continue;
    const Service own = service_of(code, {std::string(arch.name), target.sramecc, target.xnack});
    if (truth_of(own.status) >= truth_of(best.status)) best = own;
    if (truth_of(own.status) == Truth::yes) continue;
    if (lacking.empty()) gap = own;
    lacking.emplace_back(arch.name);
  }
  if (lacking.empty()) return {};
  if (best.status == Status::unknown) return best;
  return {std::min(best.status, Status::warning),
          describe(code.library) + " does not serve its " + in_words(lacking, "or"), gap.fix, gap.from};
}

Service target_service(const Survey& survey, const LibraryCode& code, const TargetId& target) {
  if (is_generic(target.processor)) return generic_service(survey, code, target);
  if (target.processor != spirv_target) return service_of(code, target);
  if (serves_every_gpu(code)) return {};
  return {Status::warning, describe(code.library) + " serves only some of the GPUs that SPIR-V can run on",
          "see `rocmprobe libs " + code.library.name + "` for those", code.library.library};
}

}  // namespace

std::vector<MaybeObstacle> library_obstacles(const Survey& survey, const Strings& names, const TargetIds& targets,
                                             Findings& findings) {
  LibrarySearch search(survey.machine(), survey.install());
  InstalledFiles files(survey.machine(), false);
  std::vector<MaybeObstacle> obstacles(targets.size());
  std::vector<Findings> caveats(targets.size());
  for (const std::string& name : names) {
    const auto library = search.find(name);
    if (!library) {
      add_once(findings, search.absence_of(name));
      continue;
    }
    const LibraryCode code = read_library_code(files, *library, search.folders());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const auto [status, reason, fix, from] = target_service(survey, code, targets[i]);
      const bool is_certain = status == Status::missing;
      if (truth_of(status) != Truth::yes && (!obstacles[i] || (is_certain && !obstacles[i]->certain)))
        obstacles[i] = Obstacle{reason, fix, from, is_certain};
      if (status == Status::warning)
        caveats[i].push_back(
            warning(Code::library_lacks_gpu, to_string(targets[i]) + " passes, but " + reason, fix, from));
    }
  }
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (!obstacles[i]) append(findings, caveats[i]);
  }
  append(findings, search.warnings());
  return obstacles;
}

Findings rocblas_warnings(const Survey& survey) {
  const std::vector<Device> devices = drivable_devices(survey.devices());
  if (devices.empty()) return {};
  LibrarySearch search(survey.machine(), survey.install());
  const auto rocblas = search.find("rocblas");
  if (!rocblas || rocblas->library.empty()) return {};
  InstalledFiles files(survey.machine(), false);
  const LibraryCode code = read_library_code(files, *rocblas, search.folders());
  Findings findings;
  TargetIds asked;
  for (const Device& device : devices) {
    if (has_target(asked, device.id)) continue;
    asked.push_back(device.id);
    const auto [status, reason, fix, from] = service_of(code, device.id);
    const std::string outcome =
        status == Status::missing ? "programs that call rocBLAS fail on the " + device.id.processor + ": " : "";
    if (truth_of(status) != Truth::yes)
      add_once(findings, warning(Code::library_lacks_gpu, outcome + reason, fix, from));
  }
  return findings;
}

}  // namespace rocmprobe
