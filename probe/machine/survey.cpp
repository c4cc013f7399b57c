#include "machine/survey.hpp"

#include <algorithm>

#include "host/lookups.hpp"
#include "machine/devices/access.hpp"
#include "machine/devices/modes.hpp"
#include "machine/devices/runtime_list.hpp"
#include "machine/devices/visibility.hpp"
#include "machine/install/faults.hpp"
#include "machine/install/runtime_files.hpp"

namespace rocmprobe {
namespace {

// A HIP mask counts only the GPUs that the install can drive, and under --strict one that it cannot drive is a failure.
// The name gfx1250-strict depends on the version too. Only the kernel's list is quick enough for the search to be worth
// leaving out.
bool list_needs_version(const Options& options, const DeviceSource& source) {
  return options.strict || has_hip_mask(options.machine) || asks_for_strict(options.machine) || !source.reads_kernel ||
         source.runs == RunsRuntime::always;
}

// Empty if something may be.
std::string why_nothing_is_run(const Options& options) {
  if (!is_live(options.machine)) return "nothing in a sysroot is loaded or run";
  return options.no_runtime ? "--no-runtime (ROCMPROBE_NO_RUNTIME) is set" : "";
}

Install install_of(const Machine& machine, const Options& options) {
  if (!options.install_parts.empty()) return install_from_parts(options.install_parts);
  return find_install(machine, options.root, options.compiler);
}

}  // namespace

Survey::Survey(Options options, Needs needs) : options_(std::move(options)) {
  const DeviceSource& source = device_source(options_.devices_from);
  const bool lists_devices = covers(needs, need::device_list);
  if (lists_devices && list_needs_version(options_, source)) needs |= need::stack_version;
  KfdAnswer kfd = lists_devices && source.reads_kernel ? read_kfd(machine()) : KfdAnswer{};
  if (kfd.devices.is_on_wsl) needs |= need::stack_version;
  if (covers(needs, need::usable_devices) && kfd.devices.status == DeviceStatus::ok) needs |= need::runtime;

  RuntimeTools tools{{}, {}, why_nothing_is_run(options_), options_.timeout_seconds, options_.runs};
  const bool needs_tools =
      tools.forbidden.empty() && (covers(needs, need::runtime) || (lists_devices && runs_runtime(source, kfd)));
  Lookups lookups;
  const Machine files = remembering(machine(), lookups);
  if (needs_tools || covers(needs, need::install)) install_ = install_of(files, options_);
  if (needs_tools) find_runtime_files(tools);
  if (covers(needs, need::runtime) && !tools.hip_library.empty()) needs |= need::hip;

  if (covers(needs, need::hip)) hip_ = find_version(files, install(), Component::hip, options_.assume_hip);
  if (involves_rocm(needs)) rocm_ = find_version(files, install(), Component::rocm, options_.assume_rocm);
  if (covers(needs, need::toolchain)) toolchain_ = find_toolchain(machine(), install(), options_.compiler);

  const auto stack = covers(needs, need::stack_version) ? stack_version() : std::nullopt;
  apply_modes(machine(), stack, false, kfd.devices);
  if (covers(needs, need::numbered_devices) && tools.forbidden.empty() && !runs_runtime(source, kfd) &&
      is_numbering_in_doubt(stack, kfd.devices)) {
    find_runtime_files(tools);
    ask_which_are_driven(tools, kfd.devices);
  }
  Discovery discovery =
      lists_devices ? source.list({machine(), options_.devices_from, stack, kfd, tools}) : Discovery{};
  if ((kfd.devices.is_on_wsl || discovery.devices.is_on_wsl) && discovery.devices.status != DeviceStatus::ok)
    explain_wsl(machine(), stack, install_ && has_wsl_bridge(machine(), *install_), discovery.devices);
  if (covers(needs, need::runtime))
    runtime_ = check_runtime(machine(), tools, hip_ ? hip_->known : std::nullopt, discovery);
  if (runtime_ && runtime_->devices) drop_refuted_warnings(*runtime_->devices, discovery.devices);
  if (lists_devices) devices_ = std::move(discovery.devices);
}

void Survey::find_runtime_files(RuntimeTools& tools) {
  Faults faults;
  const Machine logging = logging_faults(machine(), faults);
  tools.hip_library = find_hip_library(logging, install());
  tools.rocminfo = find_rocminfo(logging, install());
  append(install_.value().findings, fault_warnings(faults));
}

bool Survey::involves_rocm(Needs needs) const {
  return covers(needs, need::rocm) || (covers(needs, need::stack_version) && !version(Component::hip).known);
}

std::optional<StackVersion> Survey::stack_version() const {
  for (const Component component : {Component::hip, Component::rocm}) {
    if (const auto& known = version(component).known) return StackVersion{component, *known};
  }
  return std::nullopt;
}

Findings Survey::findings(Needs about) const {
  Findings all;
  if (install_ && covers(about, need::install)) {
    if (install_->failure) all.push_back(at_level(*install_->failure, Level::warning));
    append(all, install_->findings);
  }
  if (rocm_ && involves_rocm(about)) append(all, rocm_->findings);
  if (hip_ && covers(about, need::hip)) append(all, hip_->findings);
  if (toolchain_ && toolchain_->failure && covers(about, need::toolchain))
    all.push_back(at_level(*toolchain_->failure, Level::warning));
  if (toolchain_ && covers(about, need::toolchain)) append(all, toolchain_->findings);
  if (devices_ && covers(about, need::device_list)) append(all, devices_->findings);
  if (runtime_ && covers(about, need::runtime)) append(all, runtime_->findings);
  // Several parts may have met the same file.
  Findings distinct;
  for (const Finding& finding : all) {
    const auto is_same = [&finding](const Finding& other) {
      return say_the_same(other, finding) && other.from == finding.from;
    };
    if (std::none_of(distinct.begin(), distinct.end(), is_same)) distinct.push_back(finding);
  }
  return distinct;
}

}  // namespace rocmprobe
