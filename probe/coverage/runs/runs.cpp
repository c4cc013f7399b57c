#include "coverage/runs/runs.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "core/releases.hpp"
#include "coverage/audit/gpu_verdicts.hpp"
#include "coverage/runs/library_results.hpp"

namespace rocmprobe {
namespace {

Findings runtime_doubts(const GpuUsage& usage) {
  if (usage.runtimes.empty()) {
    Strings names;
    for (const InventoryRoot& root : usage.inventory.roots) names.push_back(root.name);
    return {undecided(Code::no_hip_use,
                      "no use of HIP can be seen in " + (names.empty() ? "what is not ignored" : in_words(names)),
                      "add the folder of the plugins that it loads, or of its Python environment, as a further PATH")};
  }
  Findings doubts;
  for (const auto& [loaded, runtime] : usage.runtimes) {
    if (!loaded) {
      doubts.push_back(
          undecided(Code::no_hip_use, "there is GPU code, but no HIP runtime is found to load it",
                    "add the program that loads it as a further PATH, or libamdhip64's folder to LD_LIBRARY_PATH"));
    } else if (!runtime.hip) {
      doubts.push_back(about_file(
          undecided(Code::version_unknown,
                    "the version of " + loaded->name + " is unknown: neither its name nor a file beside it says",
                    "state it with --assume-hip (ROCMPROBE_ASSUME_HIP)"),
          loaded->name));
    }
  }
  return doubts;
}

// Marks the GPUs that a runtime cannot drive.
Expectation expectation_for(std::vector<Device> devices, const GpuUsage& usage, const Findings& known) {
  Expectation expectation{{}, {}, known, {}};
  for (const UsedRuntime& used : usage.runtimes) expectation.runtimes.push_back(used.runtime);
  if (expectation.runtimes.empty()) expectation.runtimes.emplace_back();
  for (Device& device : devices) {
    const std::string& processor = device.id.processor;
    if (!has_target(expectation.targets, device.id)) expectation.targets.push_back(device.id);
    device.drivable = true;
    if (find_arch(processor) == nullptr) {
      add_once(expectation.errors,
               about_file(undecided(Code::device_not_in_table,
                                    processor + " is not in rocmprobe's table, so it is not known which HIP drives it",
                                    "check the name with `rocmprobe archs`; a newer rocmprobe may know it"),
                          {}, {to_string(device.id)}));
    }
    for (const auto& [loaded, runtime] : usage.runtimes) {
      const auto problem = runtime.hip ? why_not_drivable(processor, Component::hip, *runtime.hip) : std::nullopt;
      if (!problem || !loaded) continue;
      device.drivable = false;
      const Arch& arch = *find_arch(processor);
      const bool is_too_old = compare(*runtime.hip, arch.since, 2) < 0;
      const std::string rocm = describe(Component::rocm, first_rocm_with(is_too_old ? arch.since : arch.removed), 2);
      add_once(expectation.errors,
               about_file(unmet(Code::device_not_drivable,
                                loaded->name + " cannot drive the " + processor + ": " + problem->reason,
                                is_too_old ? "use a build for " + rocm + " or newer, with that runtime"
                                           : "use a build for a release before " + rocm,
                                runtime.source),
                          loaded->name, {to_string(device.id)}));
    }
  }
  expectation.devices = std::move(devices);
  return expectation;
}

GpuResult result_for(const Audit& audit, const GpuUsage& usage, std::size_t number) {
  const Device& device = audit.expectation.devices[number];
  GpuResult result{device, audit.verdicts[number], library_results(audit, usage, device.id)};
  if (result.runs == Truth::yes) return result;
  for (const Finding& finding : audit.findings) {
    const bool concerns_it = finding.archs.empty() || is_member(finding.archs, to_string(device.id));
    if (!concerns_it || finding.level != Level::error) continue;
    if (finding.file.empty()) add_distinct(result.remarks, finding.message);
    if ((finding.exit == Exit::no) == (result.runs == Truth::no)) add_distinct(result.fixes, finding.fix);
  }
  if (!audit.workaround.empty() && result.runs == Truth::no) result.fixes = {audit.workaround};
  return result;
}

}  // namespace

RunsVerdict judge_runs(GpuUsage usage, const std::vector<std::vector<Device>>& groups, const AuditRules& rules,
                       Findings known) {
  append(known, runtime_doubts(usage));
  RunsVerdict verdict;
  std::set<std::string> said;
  for (const std::vector<Device>& devices : groups) {
    const Expectation expectation = expectation_for(devices, usage, known);
    Audit audit = judge_code(std::move(usage.inventory), expectation, rules);
    judge_gpus(audit);
    for (std::size_t i = 0; i < devices.size(); ++i) {
      const bool is_like_last =
          i > 0 && devices[i].id == devices[i - 1].id && audit.verdicts[i] == audit.verdicts[i - 1];
      verdict.gpus.push_back(is_like_last ? verdict.gpus.back() : result_for(audit, usage, i));
      verdict.gpus.back().device = audit.expectation.devices[i];
    }
    for (const Finding& finding : audit.findings) {
      if (said.insert(finding.message + join(finding.archs, ",")).second) verdict.findings.push_back(finding);
    }
    usage.inventory = std::move(audit.inventory);
  }
  return verdict;
}

}  // namespace rocmprobe
