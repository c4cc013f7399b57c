#include "coverage/audit/audit.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "coverage/audit/folder_findings.hpp"
#include "coverage/audit/gpu_verdicts.hpp"
#include "coverage/audit/kernel_findings.hpp"

namespace rocmprobe {
namespace {

// `of_folders` may have it already, for the GPUs that need it.
void report_unreadable(const Binary& file, const Findings& of_folders, Findings& findings) {
  if (file.problems.empty()) return;
  const std::size_t others = file.problems.size() - 1;
  const std::string& cause = file.problems[0].problem;
  const std::string more = others > 0 ? ", and " + counted(others, "more problem") : "";
  const Finding finding = about_file(
      undecided(Code::file_unreadable, file.name + " " + cause + more, file.problems[0].fix), file.name, {}, cause);
  const auto is_same = [&finding](const Finding& other) { return say_the_same(other, finding); };
  if (std::none_of(of_folders.begin(), of_folders.end(), is_same)) findings.push_back(finding);
}

void report_broken_links(const Inventory& inventory, Findings& findings) {
  const std::string cause = "is a link that leads nowhere";
  for (const std::string& link : inventory.broken_links) {
    findings.push_back(about_file(
        warning(Code::file_passed_over, link + " " + cause, "restore its target, or remove it"), link, {}, cause));
  }
}

void report_host_only_packages(const Inventory& inventory, const TargetIds& expected, Findings& findings) {
  if (expected.empty()) return;
  const std::string cause = "has binaries, but no GPU code";
  for (const std::string& package : inventory.host_only_packages) {
    findings.push_back(about_file(warning(Code::package_host_only, package + " " + cause,
                                          "check that it was built with HIP turned on, or leave it out with --ignore"),
                                  package, to_strings(expected), cause));
  }
}

void report_empty_paths(Audit& audit) {
  struct Holdings {
    bool code = false;
    bool host_code = false;
    bool debug = false;
  };
  const Inventory& inventory = audit.inventory;
  std::vector<Holdings> holdings(inventory.roots.size());
  for (const Binary& file : inventory.binaries) {
    Holdings& has = holdings[file.root];
    has.code = has.code || !file.contents.bundles.empty() || !file.problems.empty() || file.contents.kpack_archive;
    has.host_code =
        has.host_code || (file.contents.is_host && !file.contents.bundles.empty()) || !file.problems.empty();
    has.debug = has.debug || file.contents.is_debug;
  }
  const auto is_left_out = [](const InventoryRoot& root) { return root.is_ignored; };
  const bool is_all_left_out = std::all_of(inventory.roots.begin(), inventory.roots.end(), is_left_out);
  for (std::size_t i = 0; i < holdings.size(); ++i) {
    const auto [has_code, has_host_code, is_debug] = holdings[i];
    const InventoryRoot& root = inventory.roots[i];
    if (root.is_ignored && !is_all_left_out) continue;
    if (!has_code) {
      const auto make = !audit.expectation.targets.empty()                          ? unmet
                        : audit.rules.kernels || !audit.expectation.for_hip.empty() ? undecided
                                                                                    : note;
      const std::string cause =
          root.ignored_files > 0 ? "holds no GPU code, once --ignore is applied" : "holds no GPU code";
      const char* fix = root.ignored_files > 0 ? "check that the globs match no more than you meant"
                        : is_debug             ? "it is a debug file: audit the binary that it was split from"
                                   : "if it is a program, audit the folder of its libraries; else check that it was "
                                     "built with HIP turned on";
      audit.findings.push_back(about_file(make(Code::no_gpu_code, root.name + " " + cause, fix, {}), root.name,
                                          to_strings(audit.expectation.targets), cause));
    } else if (audit.rules.kernels && !has_host_code) {
      const std::string cause = "has no host code to compare its kernels with";
      audit.findings.push_back(about_file(undecided(Code::kernels_unreadable, root.name + " " + cause,
                                                    "audit the library that loads them, or leave out --kernels"),
                                          root.name, {}, cause));
    }
  }
}

// The formats may be loaded by a HIP that does not know the GPU.
void report_undrivable_targets(const Expectation& expectation, const Version& hip, Findings& findings) {
  for (const std::string& processor : processors_of(expectation.targets)) {
    const auto problem = why_not_drivable(processor, Component::hip, hip);
    if (!problem || is_generic(processor) || processor == spirv_target) continue;
    findings.push_back(warning(Code::device_not_drivable, "a " + processor + " GPU cannot be used: " + problem->reason,
                               "leave it out of --expect, or name another HIP", "--for-hip"));
  }
}

void report_unknown_runtime(Audit& audit) {
  if (audit.expectation.devices.empty() || audit.expectation.runtimes[0].hip) return;
  audit.findings.push_back(note(Code::load_undecided, "no HIP was found, so the formats were not compared with one",
                                "set ROCM_PATH to the install that will run it, or give --for-hip"));
}

// Only the targets that are asked about count.
Binary with_kernels_for(const Binary& file, const TargetIds& gpus) {
  Binary narrowed = file;
  std::vector<MissingKernel>& missing = narrowed.contents.kernels.missing;
  const auto is_for_others = [&gpus](const MissingKernel& kernel) {
    return std::none_of(kernel.targets.begin(), kernel.targets.end(), [&gpus](const TargetId& code) {
      return std::any_of(gpus.begin(), gpus.end(), [&code](const TargetId& gpu) { return can_load(code, gpu); });
    });
  };
  missing.erase(std::remove_if(missing.begin(), missing.end(), is_for_others), missing.end());
  return narrowed;
}

}  // namespace

Audit judge_code(Inventory inventory, const Expectation& expectation, const AuditRules& rules) {
  Audit audit{rules, expectation, std::move(inventory)};
  audit.findings = expectation.errors;
  for (Unit& unit : units_of(audit.inventory))
    audit.units.push_back(judge_unit(audit.inventory, std::move(unit), expectation, rules));
  const Findings gaps = gap_findings(audit.inventory, audit.units, expectation);
  append(audit.findings, gaps);
  Findings unread;
  std::copy_if(gaps.begin(), gaps.end(), std::back_inserter(unread),
               [](const Finding& finding) { return finding.code == Code::file_unreadable; });
  for (Binary& file : audit.inventory.binaries) {
    std::vector<MissingKernel>& missing = file.contents.kernels.missing;
    missing = without_allowed(std::move(missing), rules.allowed_kernels);
    if (rules.kernels)
      append(audit.findings, rules.asks_if_usable ? kernel_findings(with_kernels_for(file, expectation.targets))
                                                  : kernel_findings(file));
    report_unreadable(file, unread, audit.findings);
  }
  return audit;
}

Audit judge_inventory(Inventory inventory, const Expectation& expectation, const AuditRules& rules,
                      const Inventory* baseline) {
  Audit audit = judge_code(std::move(inventory), expectation, rules);
  if (baseline != nullptr) {
    Comparison comparison = compare_with_baseline(*baseline, audit.inventory, rules.allow_partial);
    audit.losses = std::move(comparison.losses);
    append(audit.findings, comparison.findings);
  }
  const TargetIds expected = in_table_order(expectation.targets);
  report_empty_paths(audit);
  report_host_only_packages(audit.inventory, expected, audit.findings);
  append(audit.findings, absent_folder_warnings(audit.inventory, expected));
  report_broken_links(audit.inventory, audit.findings);
  for (const Version& hip : expectation.for_hip) report_undrivable_targets(expectation, hip, audit.findings);
  if (expectation.for_hip.empty()) report_unknown_runtime(audit);
  judge_gpus(audit);
  return audit;
}

bool is_host_only(const Audit& audit) {
  const auto says_so = [](const Finding& finding) { return finding.code == Code::no_gpu_code; };
  return std::any_of(audit.findings.begin(), audit.findings.end(), says_so);
}

}  // namespace rocmprobe
