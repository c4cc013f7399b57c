#include "audit/audit.hpp"

#include <algorithm>

#include "audit/kernel_findings.hpp"

namespace rocmprobe {
namespace {

void report_unreadable(const Binary& file, Findings& findings) {
  if (file.problems.empty()) return;
  const std::size_t others = file.problems.size() - 1;
  const std::string& cause = file.problems[0].problem;
  const std::string more = others > 0 ? ", and " + counted(others, "more problem") : "";
  findings.push_back(about_file(undecided(Code::file_unreadable, file.name + " " + cause + more, file.problems[0].fix),
                                file.name, {}, cause));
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
      const auto make = !audit.expectation.targets.empty() ? unmet : audit.rules.kernels ? undecided : note;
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

DeviceVerdict verdict_for(const Audit& audit, const TargetIds& unserved, const Device& device) {
  if (!device.drivable || has_target(unserved, device.id)) return DeviceVerdict::fails;
  DeviceVerdict verdict = DeviceVerdict::runs;
  for (const Finding& finding : audit.findings) {
    if (finding.code == Code::no_gpu_code) return DeviceVerdict::fails;
    if (finding.exit == Exit::cannot_tell && finding.code != Code::baseline_unreadable)
      verdict = DeviceVerdict::unknown;
  }
  for (const Binary& file : audit.inventory.binaries) {
    for (const MissingKernel& kernel : file.contents.kernels.missing) {
      for (const TargetId& target : kernel.targets) {
        if (can_load(target, device.id)) return DeviceVerdict::fails;
      }
    }
  }
  return verdict;
}

}  // namespace

Audit judge_inventory(Inventory inventory, const Expectation& expectation, const AuditRules& rules,
                      const Inventory* baseline) {
  Audit audit{rules, expectation, std::move(inventory)};
  audit.findings = expectation.errors;
  const TargetIds expected = in_table_order(expectation.targets);
  for (Unit& unit : units_of(audit.inventory))
    audit.units.push_back(judge_unit(audit.inventory, std::move(unit), expected, rules.allow_partial));
  append(audit.findings, gap_findings(audit.inventory, audit.units, expectation));
  if (baseline != nullptr) {
    Comparison comparison = compare_with_baseline(*baseline, audit.inventory, rules.allow_partial);
    audit.losses = std::move(comparison.losses);
    append(audit.findings, comparison.findings);
  }
  for (Binary& file : audit.inventory.binaries) {
    std::vector<MissingKernel>& missing = file.contents.kernels.missing;
    missing = without_allowed(std::move(missing), rules.allowed_kernels);
    if (rules.kernels) append(audit.findings, kernel_findings(file));
    report_unreadable(file, audit.findings);
  }
  report_empty_paths(audit);
  report_host_only_packages(audit.inventory, expected, audit.findings);
  report_broken_links(audit.inventory, audit.findings);
  const TargetIds unserved = unserved_by(audit.units);
  for (const Device& device : expectation.devices) audit.verdicts.push_back(verdict_for(audit, unserved, device));
  return audit;
}

bool is_host_only(const Audit& audit) {
  const auto says_so = [](const Finding& finding) { return finding.code == Code::no_gpu_code; };
  return std::any_of(audit.findings.begin(), audit.findings.end(), says_so);
}

}  // namespace rocmprobe
