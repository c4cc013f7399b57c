#include "coverage/gpu_verdicts.hpp"

#include <algorithm>

#include "coverage/findings/devices.hpp"
#include "coverage/workaround.hpp"

namespace rocmprobe {
namespace {

// Whether it is an error that no choice of GPU gets round.
bool fails_everywhere(const Finding& finding) {
  // One about --for-hip names no GPU.
  if (finding.code == Code::hip_link_unmet) return finding.exit == Exit::no && !finding.archs.empty();
  return finding.exit == Exit::no &&
         (finding.code == Code::no_gpu_code || finding.code == Code::package_host_only ||
          finding.code == Code::no_temporary_folder || finding.code == Code::library_missing ||
          finding.code == Code::symbol_version_missing || finding.code == Code::symbol_missing ||
          finding.code == Code::stack_executable || finding.code == Code::package_not_for_rocm);
}

// The GPU taken alone.
Truth own_verdict(const CoverageView& view, const Findings& found, const Device& device) {
  Truth runs = device.drivable ? Truth::yes : Truth::no;
  for (const UnitFits& fits : view.coverage)
    runs = std::min(runs, truth_of(verdict_of(fit_for(fits, device.id), view.standard).status));
  for (const Finding& finding : found) {
    if (fails_everywhere(finding)) return Truth::no;
    // A file with no GPU code is in no unit.
    if (finding.code == Code::pool_file_incomplete && finding.exit == Exit::no && concerns(finding, device))
      return Truth::no;
    // The units' own verdicts have those on loading, without --for-hip's.
    const bool is_about_more = finding.code == Code::baseline_unreadable || finding.code == Code::load_undecided;
    if (finding.exit == Exit::cannot_tell && concerns(finding, device) && !is_about_more)
      runs = std::min(runs, Truth::unknown);
  }
  return runs;
}

// Of the obstructions that are errors, only the worst is told.
Findings device_fit_findings(const CoverageView& view, std::size_t number, bool has_workaround) {
  const std::vector<Device>& devices = view.question.devices;
  const Neighbours neighbours = neighbours_of(view.inventory, devices, number);
  Findings findings;
  std::optional<Finding> error;
  for (const UnitFits& fits : view.coverage) {
    const DeviceFit fit = device_fit_of(view.inventory, fits, devices[number], neighbours);
    const Runtime& runtime = fit_for(fits, devices[number].id).runtime;
    if (fit.kernels.truth != Truth::yes) findings.push_back(refused_kernels_finding(fit, runtime, devices[number]));
    const Status status = status_of(fit.obstruction, fits.unit, view.standard);
    if (status == Status::ok) continue;
    const bool gets_workaround = has_workaround && status == Status::missing;
    const Finding finding =
        obstruction_finding(fit, runtime, devices[number], status,
                            gets_workaround ? std::nullopt : mask_without(devices, fit.obstruction.other));
    if (status == Status::warning) {
      findings.push_back(finding);
    } else if (!error || (finding.exit == Exit::no && error->exit != Exit::no)) {
      error = finding;
    }
  }
  if (error) findings.push_back(*error);
  return findings;
}

Findings device_findings(const CoverageView& view, std::size_t number, bool has_workaround) {
  const Device& device = view.question.devices[number];
  if (const auto error = temporary_folder_error(view.question.runtimes[0], device)) return {*error};
  Findings findings = device_fit_findings(view, number, has_workaround);
  if (const auto doubt = exit_status(findings) != Exit::no ? override_finding(device) : std::nullopt)
    findings.push_back(*doubt);
  return findings;
}

// One setting mends them all, so `runs` says it once.
void add_workaround(const CoverageView& view, const Message& workaround, Findings& findings) {
  for (Finding& finding : findings) {
    const auto is_named = [&finding](const Device& device) { return is_member(finding.archs, to_string(device.id)); };
    if (finding.exit != Exit::no || none_of(view.question.devices, is_named)) continue;
    finding.fix = workaround + "; or " + finding.fix;
    if (view.standard == Standard::works) return;
  }
}

}  // namespace

GpuVerdicts judge_gpus(const CoverageView& view, const Findings& found) {
  const std::vector<Device>& devices = view.question.devices;
  GpuVerdicts verdicts{{}, {}, found};
  std::vector<Truth> alone;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const bool is_like_last = i > 0 && devices[i].id == devices[i - 1].id;
    alone.push_back(is_like_last ? alone.back() : own_verdict(view, found, devices[i]));
  }
  if (none_of(found, fails_everywhere)) verdicts.workaround = find_workaround(view, alone);

  Findings own;
  Exit exit = Exit::yes;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    if (i == 0 || !are_alike(devices[i], devices[i - 1])) {
      const Findings more =
          alone[i] != Truth::no ? device_findings(view, i, verdicts.workaround.has_value()) : Findings{};
      for (const Finding& finding : more) add_once(own, finding);
      exit = exit_status(more);
    }
    verdicts.runs.push_back(std::min(alone[i], exit == Exit::yes  ? Truth::yes
                                               : exit == Exit::no ? Truth::no
                                                                  : Truth::unknown));
  }
  if (any_of(own, fails_everywhere)) verdicts.workaround.reset();
  append(verdicts.findings, own);
  if (verdicts.workaround) add_workaround(view, *verdicts.workaround, verdicts.findings);
  return verdicts;
}

}  // namespace rocmprobe
