#include "audit/audit.hpp"

#include <algorithm>

#include "audit/gaps.hpp"
#include "audit/kernel_findings.hpp"

namespace rocmprobe {
namespace {

void report_unreadable(const Binary& file, Findings& findings) {
  if (file.problems.empty()) return;
  const std::size_t others = file.problems.size() - 1;
  findings.push_back(undecided(
      Code::file_unreadable,
      file.name + " " + file.problems[0].problem + (others > 0 ? ", and " + counted(others, "more problem") : ""),
      file.problems[0].fix));
}

void report_unopened(const Inventory& inventory, Findings& findings) {
  for (const std::string& link : inventory.broken_links) {
    findings.push_back(
        warning(Code::file_passed_over, link + " is a link that leads nowhere", "restore its target, or remove it"));
  }
  if (inventory.unsupported_archives == 0) return;
  findings.push_back(
      note(Code::file_passed_over,
           "tar files and compressed files are not opened: " + std::to_string(inventory.unsupported_archives) + " here",
           "unpack any that holds GPU code"));
}

void report_empty_paths(Audit& audit) {
  struct Holdings {
    bool code = false;
    bool host_code = false;
    bool debug = false;
  };
  const Inventory& inventory = audit.inventory;
  std::vector<Holdings> holdings(inventory.paths.size());
  for (const Binary& file : inventory.binaries) {
    Holdings& has = holdings[file.root];
    has.code = has.code || !file.contents.bundles.empty() || !file.problems.empty() || file.contents.kpack_archive;
    has.host_code =
        has.host_code || (file.contents.is_host && !file.contents.bundles.empty()) || !file.problems.empty();
    has.debug = has.debug || file.contents.is_debug;
  }
  for (std::size_t i = 0; i < holdings.size(); ++i) {
    const auto [has_code, has_host_code, is_debug] = holdings[i];
    const std::string& name = inventory.paths[i];
    if (!has_code) {
      const auto make = !audit.expectation.targets.empty() ? unmet : audit.rules.kernels ? undecided : note;
      audit.findings.push_back(make(Code::no_gpu_code, name + " holds no GPU code",
                                    is_debug ? "it is a debug file: audit the binary that it was split from"
                                             : "if it is a program, audit the folder of its libraries; else check that "
                                               "it was built with HIP turned on",
                                    {}));
    } else if (audit.rules.kernels && !has_host_code) {
      audit.findings.push_back(undecided(Code::kernels_unreadable,
                                         name + " has no host code to compare its kernels with",
                                         "audit the library that loads them, or leave out --kernels"));
    }
  }
}

DeviceVerdict verdict_for(const Audit& audit, const TargetIds& unserved, const Device& device) {
  if (!device.drivable || has_target(unserved, device.id)) return DeviceVerdict::fails;
  DeviceVerdict verdict = DeviceVerdict::runs;
  for (const Finding& finding : audit.findings) {
    if (finding.code == Code::no_gpu_code) return DeviceVerdict::fails;
    if (finding.exit == Exit::cannot_tell) verdict = DeviceVerdict::unknown;
  }
  for (const Binary& file : audit.inventory.binaries) {
    for (const MissingKernel& kernel : file.contents.kernels.missing) {
      for (const std::string& target : kernel.targets) {
        if (can_load(read_target_id(target).value_or(TargetId{}), device.id)) return DeviceVerdict::fails;
      }
    }
  }
  return verdict;
}

}  // namespace

Audit judge_tree(const Tree& tree, const Expectation& expectation, const AuditRules& rules) {
  Audit audit{rules, expectation, take_inventory(tree), {}, {}, expectation.errors};
  audit.units = units_of(audit.inventory);
  const Gaps gaps = find_gaps(audit.units, expectation, rules.allow_partial);
  append(audit.findings, gaps.findings);
  for (Binary& file : audit.inventory.binaries) {
    std::vector<MissingKernel>& missing = file.contents.kernels.missing;
    missing = without_allowed(std::move(missing), rules.allowed_kernels);
    if (rules.kernels) append(audit.findings, kernel_findings(file));
    report_unreadable(file, audit.findings);
  }
  report_empty_paths(audit);
  report_unopened(audit.inventory, audit.findings);
  for (const Device& device : expectation.devices) audit.verdicts.push_back(verdict_for(audit, gaps.unserved, device));
  return audit;
}

bool is_host_only(const Audit& audit) {
  const auto says_so = [](const Finding& finding) { return finding.code == Code::no_gpu_code; };
  return std::any_of(audit.findings.begin(), audit.findings.end(), says_so);
}

}  // namespace rocmprobe
