#include "survey/survey.hpp"

#include "devices/visibility.hpp"
#include "install/runtime_files.hpp"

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

const Install& Survey::install() {
  if (!install_) install_ = find_install(machine(), options_.root, options_.compiler);
  return *install_;
}

const VersionAnswer& Survey::version(Component component) {
  const bool is_rocm = component == Component::rocm;
  std::optional<VersionAnswer>& answer = is_rocm ? rocm_ : hip_;
  if (!answer)
    answer = find_version(machine(), install(), component, is_rocm ? options_.assume_rocm : options_.assume_hip);
  return *answer;
}

std::optional<StackVersion> Survey::stack_version() {
  for (const Component component : {Component::hip, Component::rocm}) {
    if (const auto& known = version(component).known) return StackVersion{component, *known};
  }
  return std::nullopt;
}

const Toolchain& Survey::toolchain() {
  if (!toolchain_) toolchain_ = find_toolchain(machine(), install(), options_.compiler);
  return *toolchain_;
}

RuntimeTools Survey::runtime_tools() {
  if (!is_live(machine())) return {{}, {}, "nothing in a sysroot is loaded or run", options_.timeout_seconds};
  if (options_.no_runtime) return {{}, {}, "--no-runtime (ROCMPROBE_NO_RUNTIME) is set", options_.timeout_seconds};
  return {find_hip_library(machine(), install()), find_rocminfo(machine(), install()), {}, options_.timeout_seconds};
}

const Discovery& Survey::discovery() {
  if (!discovery_) {
    const bool stack_matters = !only_listing_ || options_.strict || has_hip_mask(machine()) ||
                               !is_member({"auto", "kfd"}, options_.devices_from);
    discovery_ = discover_devices(machine(), options_.devices_from, stack_matters ? stack_version() : std::nullopt,
                                  [this] { return runtime_tools(); });
  }
  return *discovery_;
}

const Devices& Survey::devices() { return discovery().devices; }

const RuntimeCheck& Survey::runtime() {
  if (runtime_) return *runtime_;
  RuntimeCheck& check = runtime_.emplace();
  const RuntimeTools tools = runtime_tools();
  check.library = tools.hip_library;
  if (check.library.empty()) {
    const bool forbidden = !tools.forbidden.empty();
    check.findings.push_back(
        note(Code::runtime_not_loaded,
             "the HIP runtime was not loaded: " + (forbidden ? tools.forbidden : "no libamdhip64.so was found"),
             forbidden ? "HIP_VERSION, which the files give, is known without it"
                       : "install the HIP runtime, or set ROCM_PATH to an install that has it"));
    return check;
  }
  // The devices are held against the runtime only if they were asked for.
  const Discovery none;
  const Discovery& found = discovery_ ? *discovery_ : none;
  const bool cross_check = found.from_live_kfd && found.devices.status == DeviceStatus::ok;
  const RuntimeAnswer answer =
      found.runtime ? *found.runtime : ask_hip_runtime(check.library, cross_check, tools.timeout_seconds);
  check.version = answer.version;
  check.findings = compare_versions(check, version(Component::hip).known);
  if (!answer.problem.empty()) {
    check.findings.push_back(warning(Code::runtime_failed, "the HIP runtime " + answer.problem,
                                     "check `ldd` on the library and `sudo dmesg | grep amdgpu`; building needs no "
                                     "runtime, and --no-runtime (ROCMPROBE_NO_RUNTIME) skips it",
                                     check.library));
  } else if (cross_check) {
    append(check.findings, compare_with_runtime(found.devices, answer, check.library));
  }
  return check;
}

Findings Survey::findings() const {
  Findings all;
  if (install_ && install_->failure) all.push_back(at_level(*install_->failure, Level::warning));
  if (install_) append(all, install_->findings);
  if (rocm_) append(all, rocm_->findings);
  if (hip_) append(all, hip_->findings);
  if (toolchain_ && toolchain_->failure) all.push_back(at_level(*toolchain_->failure, Level::warning));
  if (discovery_) append(all, discovery_->devices.findings);
  if (runtime_) append(all, runtime_->findings);
  return all;
}

}  // namespace rocmprobe
