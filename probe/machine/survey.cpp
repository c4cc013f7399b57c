#include "machine/survey.hpp"

#include "host/fault.hpp"
#include "machine/devices/access.hpp"
#include "machine/devices/modes.hpp"
#include "machine/devices/runtime_list.hpp"
#include "machine/devices/visibility.hpp"
#include "machine/install/runtime_files.hpp"

namespace rocmprobe {
namespace {

// A HIP mask counts only the GPUs that the install can drive, and under --strict one that it cannot drive is a failure.
// The name gfx1250-strict depends on the version too. Only the kernel's list is quick enough for the search to be worth
// leaving out.
bool list_needs_version(const Options& options, const DeviceSource& source) {
  return options.strict || has_hip_mask(options.machine) || asks_for_strict(options.machine) || !source.reads_kfd ||
         source.runs == RunsRuntime::always;
}

Forbidden forbidden_by(const Options& options) {
  return !is_live(options.machine) ? Forbidden::in_sysroot : options.no_runtime ? Forbidden::by_option : Forbidden::no;
}

bool runs_tools(const Options& options, Scope parts, const DeviceSource& source, const KfdAnswer& kfd) {
  return forbidden_by(options) == Forbidden::no &&
         (covers(parts, scope::runtime) || (covers(parts, scope::device_list) && runs_runtime(source, kfd)));
}

// What is asked, and all that it depends on, given what the topology shows.
Scope full_scope(const Options& options, Scope asked, const DeviceSource& source, const KfdAnswer& kfd) {
  const bool needs_version =
      covers(asked, scope::device_list) && (list_needs_version(options, source) || kfd.devices.is_on_wsl);
  const bool needs_runtime = covers(asked, scope::usable_devices) && kfd.devices.status == DeviceStatus::ok;
  return asked | (needs_version ? scope::stack_version : scope::nothing) |
         (needs_runtime ? scope::runtime : scope::nothing);
}

Install install_of(const Options& options) {
  if (!options.install_parts.empty()) return install_from_parts(options.install_parts);
  return find_install(options.machine, options.root, options.compiler);
}

// With no install, none is looked for.
RuntimeTools tools_of(const Options& options, const Install* install) {
  if (install == nullptr) return {{}, {}, forbidden_by(options), options.timeout_seconds, options.runs};
  Faults faults;
  const FileSearch files(options.machine, faults);
  return {find_hip_library(files, *install),
          find_rocminfo(files, *install),
          Forbidden::no,
          options.timeout_seconds,
          options.runs,
          fault_warnings(faults)};
}

// The topology's devices, with the modes and the indices that the runtime gives them. `install` is set if those
// indices matter.
KfdAnswer as_runtime_treats(KfdAnswer kfd, const Options& options, const std::optional<StackVersion>& stack,
                            const Install* install, Findings& findings) {
  apply_modes(options.machine, stack, false, kfd.devices);
  if (install == nullptr || forbidden_by(options) != Forbidden::no || !is_numbering_in_doubt(stack, kfd.devices))
    return kfd;
  const RuntimeTools tools = tools_of(options, install);
  append(findings, tools.findings);
  ask_which_are_driven(tools, kfd.devices);
  return kfd;
}

Discovery discover(const DeviceSource& source, const DeviceInputs& in, const std::optional<Install>& install) {
  Discovery discovery = source.list(in);
  if ((in.kfd.devices.is_on_wsl || discovery.devices.is_on_wsl) && discovery.devices.status != DeviceStatus::ok) {
    Faults only_a_milder_finding;
    const bool has_bridge = install && has_wsl_bridge({in.machine, only_a_milder_finding}, *install);
    explain_wsl(in.machine, in.stack, has_bridge, discovery.devices);
  }
  return discovery;
}

}  // namespace

// Each stage reads only those before it.
Survey::Survey(Options options, Scope asked) : options_(std::move(options)) {
  // The topology comes first, since it decides what else is needed.
  const DeviceSource& source = device_source(options_.devices_from);
  const bool lists_devices = covers(asked, scope::device_list);
  const KfdAnswer topology = lists_devices && source.reads_kfd ? read_kfd(machine()) : KfdAnswer{};
  const Scope parts = full_scope(options_, asked, source, topology);

  // The install, and the tools in it.
  const bool needs_tools = runs_tools(options_, parts, source, topology);
  if (needs_tools || covers(parts, scope::install)) install_ = install_of(options_);
  const RuntimeTools tools = tools_of(options_, needs_tools ? &install() : nullptr);
  tool_findings_ = tools.findings;

  // Its versions. A runtime that is loaded is compared with HIP's.
  if (covers(parts, scope::hip) || (covers(parts, scope::runtime) && !tools.hip_library.empty()))
    hip_ = find_version(machine(), install(), Component::hip, options_.assume_hip);
  if (involves_rocm(parts)) rocm_ = find_version(machine(), install(), Component::rocm, options_.assume_rocm);
  const auto stack = covers(parts, scope::stack_version) ? stack_version() : std::nullopt;

  if (covers(parts, scope::toolchain)) toolchain_ = find_toolchain(machine(), install(), options_.compiler);

  // The devices.
  const bool needs_indices = covers(parts, scope::numbered_devices) && !runs_runtime(source, topology);
  const KfdAnswer kfd =
      as_runtime_treats(topology, options_, stack, needs_indices ? &install() : nullptr, tool_findings_);
  Discovery discovery =
      lists_devices ? discover(source, {machine(), options_.devices_from, stack, kfd, tools}, install_) : Discovery{};

  // The runtime, which has the last word on them.
  if (covers(parts, scope::runtime))
    runtime_ = check_runtime(machine(), tools, hip_ ? hip_->known : std::nullopt, discovery);
  if (runtime_ && runtime_->devices) drop_refuted_warnings(*runtime_->devices, discovery.devices);
  if (lists_devices) devices_ = std::move(discovery.devices);
}

bool Survey::involves_rocm(Scope parts) const {
  return covers(parts, scope::rocm) || (covers(parts, scope::stack_version) && !version(Component::hip).known);
}

std::optional<StackVersion> Survey::stack_version() const {
  for (const Component component : {Component::hip, Component::rocm}) {
    if (const auto& known = version(component).known) return StackVersion{component, *known};
  }
  return std::nullopt;
}

Findings Survey::findings(Scope about) const {
  Findings all;
  if (install_ && covers(about, scope::install)) {
    if (install_->failure) all.push_back(at_level(*install_->failure, Level::warning));
    append(all, install_->findings);
    append(all, tool_findings_);
  }
  if (rocm_ && involves_rocm(about)) append(all, rocm_->findings);
  if (hip_ && covers(about, scope::hip)) append(all, hip_->findings);
  if (toolchain_ && toolchain_->failure && covers(about, scope::toolchain))
    all.push_back(at_level(*toolchain_->failure, Level::warning));
  if (toolchain_ && covers(about, scope::toolchain)) append(all, toolchain_->findings);
  if (devices_ && covers(about, scope::device_list)) append(all, devices_->findings);
  if (runtime_ && covers(about, scope::runtime)) append(all, runtime_->findings);
  // Several parts may have met the same file.
  Findings distinct;
  for (const Finding& finding : all) {
    const auto is_same = [&finding](const Finding& other) {
      return say_the_same(other, finding) && other.from == finding.from;
    };
    if (none_of(distinct, is_same)) distinct.push_back(finding);
  }
  return distinct;
}

}  // namespace rocmprobe
