#include "coverage/audit/gaps.hpp"

#include <algorithm>

#include "coverage/audit/folder_findings.hpp"
#include "coverage/audit/kpack_findings.hpp"
#include "coverage/audit/load_findings.hpp"
#include "coverage/audit/pool_findings.hpp"
#include "coverage/audit/rebuild_advice.hpp"

namespace rocmprobe {
namespace {

// Where to look for the gap. A kpack archive's numbers do not say.
std::string first_gap_in_words(const Inventory& inventory, const Unit& unit, const Gap& gap) {
  const Binary& file = inventory.binaries[gap.coverage.binary];
  if (closest_name(unit, gap.target) > 0) return " (in " + file.name + ")";
  if (gap.coverage.cover != Cover::partial || file.contents.kpack_reference) return {};
  const std::string& member = file.contents.bundles[gap.coverage.first_gap].member;
  return " (first: " + (member.empty() ? "number " + std::to_string(gap.coverage.first_gap + 1) : member) + ")";
}

TargetIds targets_of(const std::vector<Gap>& gaps) {
  TargetIds targets;
  for (const Gap& gap : gaps) targets.push_back(gap.target);
  return targets;
}

bool has_partial_gap(const UnitVerdict& verdict) {
  const auto is_partial = [](const Gap& gap) { return gap.coverage.cover == Cover::partial; };
  return std::any_of(verdict.gaps.begin(), verdict.gaps.end(), is_partial);
}

// All that lack the same targets have one cause, and one rebuild fixes them.
struct SharedGap {
  TargetIds held;
  bool is_partial = false;
  std::string fix;
};

std::map<Strings, SharedGap> shared_gaps(const std::vector<UnitVerdict>& verdicts, bool is_for_users) {
  std::map<Strings, SharedGap> causes;
  for (const UnitVerdict& verdict : verdicts) {
    if (verdict.gaps.empty() || verdict.unit.kernel_folder) continue;
    SharedGap& cause = causes[to_strings(targets_of(verdict.gaps))];
    cause.held.insert(cause.held.end(), verdict.held.begin(), verdict.held.end());
    cause.is_partial = cause.is_partial || has_partial_gap(verdict);
  }
  for (const UnitVerdict& verdict : verdicts) {
    const TargetIds lacking = targets_of(verdict.gaps);
    const auto found = causes.find(to_strings(lacking));
    if (found == causes.end() || !found->second.fix.empty()) continue;
    SharedGap& cause = found->second;
    cause.fix = (is_for_users ? "install a build that has " + in_words(processors_of(lacking)) + ", or " : "") +
                rebuild_advice(in_table_order(cause.held), lacking);
    if (cause.is_partial)
      cause.fix += "; if some source files leave it out on purpose, allow that with --allow-partial (ALLOW_PARTIAL)";
  }
  return causes;
}

Finding missing_finding(const Inventory& inventory, const UnitVerdict& verdict, const SharedGap& cause) {
  Strings gaps;
  for (const Gap& gap : verdict.gaps) gaps.push_back(gap.words + first_gap_in_words(inventory, verdict.unit, gap));
  const Strings archs = to_strings(targets_of(verdict.gaps));
  const std::string holds = verdict.held.empty() ? "none" : in_words(to_strings(verdict.held));
  return about_file(
      unmet(Code::arch_missing,
            describe(verdict.unit) + " has no code for " + in_words(gaps, "or") + "; it holds " + holds, cause.fix),
      verdict.unit.name, archs, "lacks " + in_words(archs) + (cause.is_partial ? ", in some bundles or in all" : ""));
}

// Whoever only runs one of ROCm's libraries gets it ready-made.
Finding as_for_users(Finding finding, const std::vector<Gap>& gaps) {
  finding.fix = rocm_build_advice(processors_of(targets_of(gaps)));
  finding.cause = "is one of ROCm's libraries, and " + finding.cause;
  return finding;
}

Finding tolerated_finding(const Unit& unit, const Gap& gap) {
  const std::string target = to_string(gap.target);
  const std::string message = describe(unit) + " has no code for " + gap.words;
  const std::string fix = "install a build that has all of it for " + gap.target.processor;
  if (gap.coverage.cover != Cover::partial) {
    return about_file(
        warning(Code::optional_gap, message, "nothing, unless a program cannot do without it; then " + fix), unit.name,
        {target}, "is optional, and lacks " + target);
  }
  return about_file(warning(Code::arch_partial, message, "nothing, unless a call fails there; then " + fix), unit.name,
                    {target}, "has " + target + " in only some of its bundles");
}

}  // namespace

Findings gap_findings(const Inventory& inventory, const std::vector<UnitVerdict>& verdicts,
                      const Expectation& expectation) {
  const bool is_for_users = !expectation.devices.empty();
  const auto causes = shared_gaps(verdicts, is_for_users);
  const TargetIds expected = in_table_order(expectation.targets);
  Findings findings;
  for (const UnitVerdict& verdict : verdicts) {
    if (const auto folder = verdict.unit.kernel_folder) {
      append(findings, kernel_folder_findings(inventory.kernel_folders[*folder], verdict));
    } else {
      if (!verdict.gaps.empty()) {
        const Finding missing = missing_finding(inventory, verdict, causes.at(to_strings(targets_of(verdict.gaps))));
        findings.push_back(is_for_users && verdict.unit.library != nullptr ? as_for_users(missing, verdict.gaps)
                                                                           : missing);
      }
      for (const Gap& gap : verdict.tolerated) findings.push_back(tolerated_finding(verdict.unit, gap));
    }
    append(findings, load_findings(verdict));
  }
  for (const UnitVerdict& verdict : verdicts) {
    if (!verdict.unit.kernel_folder) append(findings, kpack_findings(inventory, verdict, expected));
    append(findings, pool_file_findings(inventory, verdict.unit, expected));
  }
  return findings;
}

}  // namespace rocmprobe
