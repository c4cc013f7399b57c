#include "survey/runtime_check.hpp"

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

}  // namespace

RuntimeCheck check_runtime(const RuntimeTools& tools, const std::optional<KnownVersion>& hip,
                           const Discovery& discovery) {
  RuntimeCheck check{tools.hip_library, {}, {}};
  if (check.library.empty()) {
    const bool forbidden = !tools.forbidden.empty();
    check.findings.push_back(
        note(Code::runtime_not_loaded,
             "the HIP runtime was not loaded: " + (forbidden ? tools.forbidden : "no libamdhip64.so was found"),
             forbidden ? "HIP_VERSION, which the files give, is known without it"
                       : "install the HIP runtime, or set ROCM_PATH to an install that has it"));
    return check;
  }
  const bool cross_check = discovery.from_live_kfd && discovery.devices.status == DeviceStatus::ok;
  const RuntimeAnswer answer = discovery.runtime
                                   ? *discovery.runtime
                                   : ask_hip_runtime(check.library, cross_check, tools.timeout_seconds, tools.runs);
  check.version = answer.version;
  check.findings = compare_versions(check, hip);
  if (!answer.problem.empty()) {
    check.findings.push_back(warning(Code::runtime_failed, "the HIP runtime " + answer.problem,
                                     "check `ldd` on the library and `sudo dmesg | grep amdgpu`; building needs no "
                                     "runtime, and --no-runtime (ROCMPROBE_NO_RUNTIME) skips it",
                                     check.library));
  } else if (cross_check) {
    append(check.findings, compare_with_runtime(discovery.devices, answer, check.library));
  }
  return check;
}

}  // namespace rocmprobe
