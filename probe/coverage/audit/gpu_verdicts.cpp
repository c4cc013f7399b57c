#include "coverage/audit/gpu_verdicts.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "coverage/audit/workaround.hpp"

namespace rocmprobe {
namespace {

// The GPU taken alone.
Truth own_verdict(const Audit& audit, const Device& device) {
  Truth runs = device.drivable ? Truth::yes : Truth::no;
  for (const UnitVerdict& verdict : audit.units)
    runs = std::min(runs, unit_serves(audit.inventory, verdict, device.id));
  for (const Finding& finding : audit.findings) {
    if (fails_everywhere(finding)) return Truth::no;
    const bool concerns_it = finding.archs.empty() || is_member(finding.archs, to_string(device.id));
    // The units' own verdicts have those on loading, without --for-hip's.
    const bool is_about_more = finding.code == Code::baseline_unreadable || finding.code == Code::load_undecided;
    if (finding.exit == Exit::cannot_tell && concerns_it && !is_about_more) runs = std::min(runs, Truth::unknown);
  }
  return runs;
}

struct Obstruction {
  Truth runs = Truth::yes;
  std::string reason{};
};

// The runtime walks the GPUs for each bundle. It treats kpack libraries and loose code one GPU at a time.
Obstruction obstruction_of(const Audit& audit, std::size_t number) {
  const std::vector<Device>& devices = audit.expectation.devices;
  Obstruction worst;
  for (const UnitVerdict& verdict : audit.units) {
    if (verdict.unit.kind != UnitKind::binary || verdict.gaps.empty()) continue;
    const Binary& file = audit.inventory.binaries[verdict.unit.files[0].binary];
    if (!file.contents.is_host || file.contents.kpack_reference) continue;
    for (std::size_t other = 0; other < devices.size(); ++other) {
      if (!devices[other].drivable || gap_for(verdict.gaps, devices[other].id) == nullptr) continue;
      const auto& hip = audit.expectation.runtimes.at(file.runtime).hip;
      const bool is_after = other < number;
      const Truth runs = hip        ? hip_loads(is_after ? LoadRule::gpu_after_gap : LoadRule::gpu_before_gap, *hip)
                         : is_after ? Truth::unknown
                                    : Truth::yes;
      if (runs >= worst.runs) continue;
      worst = {runs, (hip ? describe(Component::hip, *hip, 2) : "HIP") + (runs == Truth::no ? " gives" : " may give") +
                         " up on " + file.name + " at the " + devices[other].id.processor +
                         (is_after ? " before it" : " after it") + ", for which that has no code"};
    }
  }
  return worst;
}

Finding obstruction_finding(const Device& device, const Obstruction& obstruction) {
  const bool is_sure = obstruction.runs == Truth::no;
  return about_file((is_sure ? unmet : undecided)(Code::device_obstructed,
                                                  "the " + device.id.processor + (is_sure ? " does" : " may") +
                                                      " not run either: " + obstruction.reason,
                                                  "add the code that the other GPU lacks", {}),
                    {}, {to_string(device.id)});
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

void offer_workaround(Audit& audit) {
  const std::vector<Device>& devices = audit.expectation.devices;
  for (Finding& finding : audit.findings) {
    const auto is_concerned = [&finding](const Device& device) {
      return is_member(finding.archs, to_string(device.id));
    };
    if (finding.exit == Exit::no && std::any_of(devices.begin(), devices.end(), is_concerned))
      finding.fix = audit.workaround + "; or " + finding.fix;
  }
}

}  // namespace

void judge_gpus(Audit& audit) {
  const std::vector<Device>& devices = audit.expectation.devices;
  std::vector<Truth> alone;
  Findings findings;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const bool is_like_last = i > 0 && devices[i].id == devices[i - 1].id;
    alone.push_back(is_like_last ? alone.back() : own_verdict(audit, devices[i]));
    Truth runs = alone.back();
    if (const Obstruction obstruction = runs != Truth::no ? obstruction_of(audit, i) : Obstruction{};
        obstruction.runs != Truth::yes) {
      runs = std::min(runs, obstruction.runs);
      add_once(findings, obstruction_finding(devices[i], obstruction));
    }
    if (const auto doubt = runs != Truth::no ? foreign_override(devices[i]) : std::nullopt) {
      runs = Truth::unknown;
      add_once(findings, *doubt);
    }
    audit.verdicts.push_back(runs);
  }
  audit.workaround = find_workaround(audit, alone);
  append(audit.findings, findings);
  if (!audit.workaround.empty()) offer_workaround(audit);
}

}  // namespace rocmprobe
