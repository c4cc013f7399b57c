#include "coverage/runs/runs.hpp"

#include "core/arch.hpp"
#include "core/hip_abi.hpp"
#include "coverage/findings/code.hpp"
#include "coverage/findings/kernels.hpp"
#include "coverage/gpu_verdicts.hpp"
#include "coverage/runs/link_findings.hpp"
#include "coverage/runs/loose_code.hpp"
#include "coverage/runs/start_verdicts.hpp"
#include "coverage/runs/users_fixes.hpp"

namespace rocmprobe {
namespace {

Findings unseen_runtime_errors(const LoadedFile& loaded, const Runtime& runtime) {
  const Truth has_it = runtime.hip ? hip_has_library(loaded.name, *runtime.hip) : Truth::unknown;
  if (has_it == Truth::yes) return {};
  if (!runtime.hip) {
    return {about_file(
        undecided(Code::version_unknown,
                  loaded.name + " is not with the program, and the display driver's cannot be seen from here",
                  "state the driver's version of HIP with --assume-hip (ROCMPROBE_ASSUME_HIP)"),
        loaded.name)};
  }
  return {about_file((has_it == Truth::no ? unmet : undecided)(
                         Code::library_missing,
                         loaded.name + " is not with the program, and is " + (has_it == Truth::no ? "" : "perhaps ") +
                             "not part of " + describe(Component::hip, *runtime.hip, 2),
                         "put it beside the program, or use a build for that HIP", runtime.source),
                     {})};
}

// `is_explained`: a finding already says why no runtime is loaded.
Findings runtime_doubts(const StartingPoints& starts, const GpuUsage& usage, bool is_explained) {
  if (usage.runtimes.empty() && !is_explained) {
    const std::string paths = in_words(first_few(starts.paths, 8));
    return {undecided(Code::no_hip_use,
                      "no use of HIP can be seen in " + (starts.ignored_files.empty() ? paths : "what is not ignored"),
                      "add the folder of its plugins, or its Python environment, to this command")};
  }
  Findings doubts;
  for (const auto& [loaded, runtime] : usage.runtimes) {
    if (!loaded && !is_explained) {
      doubts.push_back(undecided(
          Code::no_hip_use, "there is GPU code, but no HIP runtime is found to load it",
          "add the program that loads it to this command" +
              std::string(is_for_windows(usage.inventory) ? "" : ", or libamdhip64's folder to LD_LIBRARY_PATH")));
    } else if (loaded && loaded->file->is_unseen) {
      append(doubts, unseen_runtime_errors(*loaded, runtime));
    } else if (loaded && !runtime.hip) {
      doubts.push_back(about_file(
          undecided(Code::version_unknown,
                    "the version of " + loaded->name + " is unknown: neither its name nor a file beside it says",
                    "state that file's own version with --assume-hip (ROCMPROBE_ASSUME_HIP)"),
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

Findings unasked_kernel_warnings(const GpuUsage& usage, const Question& question) {
  Findings warnings;
  for (const Binary& file : usage.compared_kernels) {
    const Runtime& runtime = question.runtimes.at(file.runtime);
    for (const TargetId& gpu : question.targets) {
      const TargetIds alone{gpu};
      for (Finding finding : kernel_findings(file, &alone, runtime)) {
        finding.archs = {to_string(gpu)};
        warnings.push_back(at_level(finding, Level::warning));
      }
    }
  }
  return warnings;
}

// What holds on any machine.
struct RunsFacts {
  const StartingPoints& starts;
  const GpuUsage& usage;
  bool with_kernels;
  Findings findings;
  std::vector<LibraryResult> failures;
  std::vector<Unit> loose_units;
};

GpuResult result_for(const RunsFacts& facts, const CoverageView& view, const GpuVerdicts& verdicts,
                     std::size_t number) {
  const Device& device = view.question.devices[number];
  GpuResult result{device, verdicts.runs[number], library_results(view, facts.usage, number),
                   start_verdicts(facts.starts, facts.usage, view, number, verdicts.runs[number])};
  append(result.libraries, facts.failures);
  for (const Finding& finding : verdicts.findings) {
    if (finding.level == Level::note || !concerns(finding, device)) continue;
    if (finding.level == Level::warning) result.warnings.push_back(finding);
    if (finding.level == Level::error && result.runs != Truth::yes) result.errors.push_back(finding);
  }
  result.has_gaps = result.runs == Truth::yes && !result.warnings.empty();
  if (result.runs == Truth::no) result.workaround = verdicts.workaround;
  return result;
}

RunsVerdict judge_machine(const RunsFacts& facts, UsersFixes& fixes, const std::vector<Device>& devices) {
  const GpuUsage& usage = facts.usage;
  Findings findings = facts.findings;
  for (const Device& device : devices) {
    if (find_arch(device.id.processor) == nullptr) add_once(findings, unknown_gpu_error(device.id));
    for (const Finding& error : undrivable_errors(usage, device.id)) add_once(findings, error);
  }
  const Question question = question_for(usage, devices);
  const Coverage coverage = coverage_of(usage.inventory, question);
  const CoverageView view{usage.inventory, question, coverage, Standard::works};
  append(findings,
         fixes.applied_to(code_findings(view, facts.with_kernels ? KernelsOf::asked_targets : KernelsOf::no_target),
                          coverage));
  append(findings, unasked_kernel_warnings(usage, question));
  append(findings, loose_code_findings(usage, facts.loose_units, question));
  const GpuVerdicts verdicts = judge_gpus(view, findings);

  std::vector<GpuResult> gpus;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const bool is_like_last = i > 0 && are_alike(devices[i], devices[i - 1]);
    gpus.push_back(is_like_last ? gpus.back() : result_for(facts, view, verdicts, i));
    gpus.back().device = question.devices[i];
  }
  return {std::move(gpus), verdicts.findings};
}

}  // namespace

RunsVerdict judge_runs(LoadTools& tools, const StartingPoints& starts, const GpuUsage& usage,
                       const std::vector<std::vector<Device>>& groups, bool with_kernels) {
  RunsFacts facts{starts,
                  usage,
                  with_kernels,
                  link_findings(tools, starts, usage),
                  failure_results(starts),
                  units_of(usage.loose_code)};
  const auto is_unread = [](const Binary& file) { return !file.problems.empty(); };
  const bool is_explained = exit_status(facts.findings) != Exit::yes || any_of(usage.inventory.binaries, is_unread);
  append(facts.findings, runtime_doubts(starts, usage, is_explained));
  UsersFixes fixes(tools, starts, usage);
  RunsVerdict all;
  std::map<std::pair<Level, Message>, std::size_t> said;
  for (const std::vector<Device>& devices : groups) {
    const RunsVerdict own = judge_machine(facts, fixes, devices);
    append(all.gpus, own.gpus);
    for (const Finding& finding : own.findings) {
      const auto [at, is_new] = said.emplace(std::pair(finding.level, finding.message), all.findings.size());
      if (is_new) all.findings.push_back(finding);
      for (const std::string& arch : finding.archs) add_distinct(all.findings[at->second].archs, arch);
    }
  }
  return all;
}

}  // namespace rocmprobe
