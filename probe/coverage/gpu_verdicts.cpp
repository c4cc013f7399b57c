#include "coverage/gpu_verdicts.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "coverage/workaround.hpp"

namespace rocmprobe {
namespace {

// Whether it is an error that no choice of GPU gets round.
bool fails_everywhere(const Finding& finding) {
  // One about --for-hip names no GPU.
  if (finding.code == Code::hip_link_unmet) return finding.exit == Exit::no && !finding.archs.empty();
  return finding.exit == Exit::no &&
         (finding.code == Code::no_gpu_code || finding.code == Code::package_host_only ||
          finding.code == Code::library_missing || finding.code == Code::symbol_version_missing);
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

// A file at which the runtime gives up, because it has no code for another GPU.
struct Obstruction {
  Truth runs = Truth::yes;
  const Binary* file = nullptr;
  const Fit* other = nullptr;
  bool is_after_other = false;
};

// The runtime walks the GPUs for each bundle. It treats kpack libraries and loose code one GPU at a time.
Obstruction obstruction_of(const CoverageView& view, std::size_t number) {
  const std::vector<Device>& devices = view.question.devices;
  Obstruction worst;
  for (const UnitFits& fits : view.coverage) {
    if (fits.unit.kind != UnitKind::binary || fits_with(fits, Status::missing, view.standard).empty()) continue;
    const Binary& file = view.inventory.binaries[fits.unit.files[0].binary];
    if (!file.contents.is_host || file.contents.kpack_reference) continue;
    for (std::size_t other = 0; other < devices.size(); ++other) {
      const Fit& fit = fit_for(fits, devices[other].id);
      if (!devices[other].drivable || verdict_of(fit, view.standard).of_code != Status::missing) continue;
      if (!fit.holding.has_registered_gap) continue;
      const auto& hip = fit.runtime.hip;
      const bool is_after = other < number;
      const Truth runs = hip        ? hip_loads(is_after ? LoadRule::gpu_after_gap : LoadRule::gpu_before_gap, *hip)
                         : is_after ? Truth::unknown
                                    : Truth::yes;
      if (runs < worst.runs) worst = {runs, &file, &fit, is_after};
    }
  }
  return worst;
}

Finding obstruction_finding(const Device& device, const Obstruction& obstruction) {
  const bool is_sure = obstruction.runs == Truth::no;
  const auto& hip = obstruction.other->runtime.hip;
  const std::string message =
      "the " + device.id.processor + (is_sure ? " does" : " may") +
      " not run either: " + (hip ? describe(Component::hip, *hip, 2) : "HIP") + (is_sure ? " gives" : " may give") +
      " up on " + obstruction.file->name + " at the " + obstruction.other->gpu.processor +
      (obstruction.is_after_other ? " before it" : " after it") + ", for which that has no code";
  return about_file(
      (is_sure ? unmet : undecided)(Code::device_obstructed, message, "add the code that the other GPU lacks", {}), {},
      {to_string(device.id)});
}

std::optional<Finding> foreign_override(const Device& device) {
  const std::string& real = device.physical_arch;
  const std::string& treated = device.id.processor;
  if (real.empty() || real == treated || are_of_one_generation(real, treated)) return std::nullopt;
  return about_file(undecided(Code::override_foreign,
                              "the runtime treats the " + real + " as " + treated +
                                  ", which is of another generation, so its code may crash or give wrong results",
                              "unset HSA_OVERRIDE_GFX_VERSION, and use code that is built for " + real),
                    {}, {to_string(device.id)});
}

Finding with_workaround(Finding finding, const std::vector<Device>& devices, const std::optional<Message>& workaround) {
  const auto is_named = [&finding](const Device& device) { return is_member(finding.archs, to_string(device.id)); };
  if (workaround && finding.exit == Exit::no && any_of(devices, is_named))
    finding.fix = *workaround + "; or " + finding.fix;
  return finding;
}

}  // namespace

GpuVerdicts judge_gpus(const CoverageView& view, const Findings& found) {
  const std::vector<Device>& devices = view.question.devices;
  GpuVerdicts verdicts{{}, {}, found};
  std::vector<Truth> alone;
  Findings own;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const bool is_like_last = i > 0 && devices[i].id == devices[i - 1].id;
    alone.push_back(is_like_last ? alone.back() : own_verdict(view, found, devices[i]));
    Truth runs = alone.back();
    if (const Obstruction obstruction = runs != Truth::no ? obstruction_of(view, i) : Obstruction{};
        obstruction.runs != Truth::yes) {
      runs = std::min(runs, obstruction.runs);
      add_once(own, obstruction_finding(devices[i], obstruction));
    }
    if (const auto doubt = runs != Truth::no ? foreign_override(devices[i]) : std::nullopt) {
      runs = Truth::unknown;
      add_once(own, *doubt);
    }
    verdicts.runs.push_back(runs);
  }
  if (none_of(found, fails_everywhere)) verdicts.workaround = find_workaround(view, alone);
  append(verdicts.findings, own);
  for (Finding& finding : verdicts.findings)
    finding = with_workaround(std::move(finding), devices, verdicts.workaround);
  return verdicts;
}

}  // namespace rocmprobe
