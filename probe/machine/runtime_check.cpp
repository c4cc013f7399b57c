#include "machine/runtime_check.hpp"

#include "machine/devices/runtime_list.hpp"

namespace rocmprobe {
namespace {

Findings compare_versions(const RuntimeCheck& runtime, const std::optional<KnownVersion>& hip) {
  if (!runtime.version || !hip || hip->source == source_assumed || compare(*runtime.version, hip->version, 2) == 0)
    return {};
  return {warning(
      Code::runtime_version_differs,
      "programs are built with " + describe(Component::hip, hip->version) + " (" + hip->source + ") and run with " +
          describe(Component::hip, *runtime.version),
      host_os() == Os::windows
          ? "install the display driver that goes with this SDK, or the SDK that goes with the driver"
          : "take the other install's folder off LD_LIBRARY_PATH, or reinstall so that headers and runtime match",
      runtime.library)};
}

Finding not_loaded_note(Forbidden forbidden, const std::optional<KnownVersion>& hip) {
  const bool is_missing = forbidden == Forbidden::no;
  return note(Code::runtime_not_loaded,
              "the HIP runtime was not loaded: " +
                  (is_missing ? "no " + host_row().runtime_file + " was found" : describe(forbidden)),
              is_missing ? "install the HIP runtime, or set ROCM_PATH to an install that has it"
              : hip      ? "nothing: HIP_VERSION is known without it"
                         : "for HIP_RUNTIME_VERSION, run on the machine itself, and without --no-runtime");
}

}  // namespace

RuntimeCheck check_runtime(const RuntimeTools& tools, const std::optional<KnownVersion>& hip,
                           const std::optional<RuntimeAnswer>& earlier) {
  RuntimeCheck check{tools.hip_library, {}, {}};
  if (check.library.empty()) {
    check.findings.push_back(not_loaded_note(tools.forbidden, hip));
    return check;
  }
  const RuntimeAnswer answer =
      earlier ? *earlier : ask_hip_runtime(check.library, RuntimeQuestion::version, tools.timeout_seconds, tools.runs);
  check.version = answer.version;
  check.findings = compare_versions(check, hip);
  if (answer.problem) check.findings.push_back(runtime_failure(*answer.problem, check.library));
  return check;
}

}  // namespace rocmprobe
