#include "machine/runtime_check.hpp"

#include "machine/devices/runtime_list.hpp"

namespace rocmprobe {
namespace {

Findings compare_versions(const RuntimeCheck& runtime, const std::optional<KnownVersion>& hip) {
  if (!runtime.version || !hip || hip->source == source_assumed || compare(*runtime.version, hip->version, 2) == 0)
    return {};
  return {warning(Code::runtime_version_differs,
                  "programs are built with " + describe(Component::hip, hip->version) + " (" + hip->source +
                      ") and run with " + describe(Component::hip, *runtime.version),
                  "take the other install's folder off LD_LIBRARY_PATH, or reinstall so that headers and runtime match",
                  runtime.library)};
}

Finding not_loaded_note(Forbidden forbidden, const std::optional<KnownVersion>& hip) {
  const bool is_missing = forbidden == Forbidden::no;
  return note(Code::runtime_not_loaded,
              "the HIP runtime was not loaded: " + (is_missing ? "no libamdhip64.so was found" : describe(forbidden)),
              is_missing ? "install the HIP runtime, or set ROCM_PATH to an install that has it"
              : hip      ? "HIP_VERSION is known without it"
                         : "for HIP_RUNTIME_VERSION, run on the machine itself, and without --no-runtime");
}

Finding runtime_failure(const Message& problem, const std::string& library) {
  return warning(Code::runtime_failed, "the HIP runtime " + problem,
                 "check `ldd` on the library and `sudo dmesg | grep amdgpu`; building needs no "
                 "runtime, and --no-runtime (ROCMPROBE_NO_RUNTIME) skips it",
                 library);
}

}  // namespace

void ask_which_are_driven(const RuntimeTools& tools, Devices& kfd) {
  if (tools.hip_library.empty()) return;
  const RuntimeAnswer answer =
      ask_hip_runtime(tools.hip_library, RuntimeQuestion::devices_without_hip_mask, tools.timeout_seconds, tools.runs);
  if (answer.problem) return kfd.findings.push_back(runtime_failure(*answer.problem, tools.hip_library));
  Strings& driven = kfd.driven.emplace();
  for (const Device& device : answer.devices) add_distinct(driven, device.id.processor);
}

RuntimeCheck check_runtime(const Machine& machine, const RuntimeTools& tools, const std::optional<KnownVersion>& hip,
                           const Discovery& discovery) {
  RuntimeCheck check{tools.hip_library, {}, {}, {}};
  if (check.library.empty()) {
    check.findings.push_back(not_loaded_note(tools.forbidden, hip));
    return check;
  }
  const bool cross_check = discovery.from_live_kfd && discovery.devices.status == DeviceStatus::ok;
  const RuntimeAnswer answer =
      discovery.runtime
          ? *discovery.runtime
          : ask_hip_runtime(check.library, cross_check ? RuntimeQuestion::devices : RuntimeQuestion::version,
                            tools.timeout_seconds, tools.runs);
  check.version = answer.version;
  check.findings = compare_versions(check, hip);
  if (answer.problem) {
    check.findings.push_back(runtime_failure(*answer.problem, check.library));
  } else if (cross_check) {
    const Findings differences = compare_with_runtime(discovery.devices, answer, check.library);
    if (!differences.empty()) check.devices = as_runtime_decides(machine, discovery.devices, answer, check.library);
    append(check.findings, differences);
  }
  return check;
}

}  // namespace rocmprobe
