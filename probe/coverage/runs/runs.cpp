#include "coverage/runs/runs.hpp"

#include "core/arch.hpp"
#include "coverage/findings/code.hpp"
#include "coverage/gpu_verdicts.hpp"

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

// One for each runtime that cannot drive the GPU.
Findings undrivable_errors(const GpuUsage& usage, const TargetId& gpu) {
  Findings errors;
  for (const auto& [loaded, runtime] : usage.runtimes) {
    const auto range = runtime.hip ? why_not_drivable(gpu.processor, Component::hip, *runtime.hip) : std::nullopt;
    if (!range || !loaded) continue;
    const std::string fix = range->is_too_old
                                ? "use a build for " + bounding_release(*range) + " or newer, with that runtime"
                                : "use a build for a release before " + bounding_release(*range);
    errors.push_back(about_file(
        unmet(Code::device_not_drivable, loaded->name + " cannot drive the " + gpu.processor + ": " + describe(*range),
              fix, runtime.source),
        loaded->name, {to_string(gpu)}));
  }
  return errors;
}

Finding unknown_gpu_error(const TargetId& gpu) {
  return about_file(undecided(Code::device_not_in_table,
                              gpu.processor + " is not in rocmprobe's table, so it is not known which HIP drives it",
                              "check the name with `rocmprobe archs`; a newer rocmprobe may know it"),
                    {}, {to_string(gpu)});
}

Question question_for(const GpuUsage& usage, std::vector<Device> devices) {
  for (Device& device : devices) device.drivable = undrivable_errors(usage, device.id).empty();
  Question question{{}, {}, runtimes_of(usage)};
  add_devices(devices, question);
  return question;
}

GpuResult result_for(const CoverageView& view, const GpuUsage& usage, const GpuVerdicts& verdicts, std::size_t number) {
  const Device& device = view.question.devices[number];
  GpuResult result{device, verdicts.runs[number], library_results(view, usage, verdicts.findings, number)};
  for (const Finding& finding : verdicts.findings) {
    if (result.runs != Truth::yes && finding.level == Level::error && concerns(finding, device))
      result.errors.push_back(finding);
  }
  if (result.runs == Truth::no) result.workaround = verdicts.workaround;
  return result;
}

RunsVerdict judge_machine(const GpuUsage& usage, const std::vector<Device>& devices, bool with_kernels,
                          Findings findings) {
  for (const Device& device : devices) {
    if (find_arch(device.id.processor) == nullptr) add_once(findings, unknown_gpu_error(device.id));
    for (const Finding& error : undrivable_errors(usage, device.id)) add_once(findings, error);
  }
  const Question question = question_for(usage, devices);
  const Coverage coverage = coverage_of(usage.inventory, question);
  const CoverageView view{usage.inventory, question, coverage, Standard::works};
  append(findings, code_findings(view, with_kernels ? KernelsOf::asked_targets : KernelsOf::no_target));
  const GpuVerdicts verdicts = judge_gpus(view, findings);

  std::vector<GpuResult> gpus;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const bool is_like_last = i > 0 && are_alike(devices[i], devices[i - 1]);
    gpus.push_back(is_like_last ? gpus.back() : result_for(view, usage, verdicts, i));
    gpus.back().device = question.devices[i];
  }
  return {std::move(gpus), verdicts.findings};
}

}  // namespace

RunsVerdict judge_runs(const GpuUsage& usage, const std::vector<std::vector<Device>>& groups, bool with_kernels,
                       Findings known) {
  append(known, runtime_doubts(usage));
  RunsVerdict all;
  std::set<std::pair<Message, Strings>> said;
  for (const std::vector<Device>& devices : groups) {
    const RunsVerdict own = judge_machine(usage, devices, with_kernels, known);
    append(all.gpus, own.gpus);
    for (const Finding& finding : own.findings) {
      if (said.emplace(finding.message, finding.archs).second) all.findings.push_back(finding);
    }
  }
  return all;
}

}  // namespace rocmprobe
