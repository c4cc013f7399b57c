#include "audit/gaps.hpp"

#include <algorithm>

#include "audit/kpack_findings.hpp"
#include "audit/pool_findings.hpp"
#include "audit/rebuild_advice.hpp"

namespace rocmprobe {
namespace {

std::string gap_in_words(const Inventory& inventory, const Unit& unit, const TargetId& target,
                         const Coverage& coverage) {
  const bool only_xnack_differs =
      target.xnack == FeatureState::any &&
      coverage_of(inventory, unit, {target.processor, target.sramecc, FeatureState::on}).cover == Cover::full;
  if (only_xnack_differs) return to_string(target) + " with xnack off, which is the default";
  if (coverage.cover != Cover::partial) return to_string(target);
  const std::size_t bundles = inventory.binaries[coverage.binary].contents.bundles.size();
  return to_string(target) + " in " + std::to_string(bundles - coverage.bundles) + " of its " +
         counted(bundles, "bundle");
}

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

std::map<Strings, SharedGap> shared_gaps(const std::vector<UnitVerdict>& verdicts, const std::string& mask) {
  std::map<Strings, SharedGap> causes;
  for (const UnitVerdict& verdict : verdicts) {
    if (verdict.gaps.empty()) continue;
    SharedGap& cause = causes[to_strings(targets_of(verdict.gaps))];
    cause.held.insert(cause.held.end(), verdict.held.begin(), verdict.held.end());
    cause.is_partial = cause.is_partial || has_partial_gap(verdict);
  }
  for (const UnitVerdict& verdict : verdicts) {
    const TargetIds lacking = targets_of(verdict.gaps);
    const auto found = causes.find(to_strings(lacking));
    if (found == causes.end() || !found->second.fix.empty()) continue;
    SharedGap& cause = found->second;
    cause.fix = (mask.empty() ? "" : mask + ", or ") + rebuild_advice(in_table_order(cause.held), lacking);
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

}  // namespace

UnitVerdict judge_unit(const Inventory& inventory, Unit unit, const TargetIds& expected, bool allow_partial) {
  UnitVerdict verdict{{}, targets_in(inventory, unit), {}, {}};
  for (const TargetId& target : expected) {
    const Coverage coverage = coverage_of(inventory, unit, target);
    if (coverage.cover == Cover::full) continue;
    const auto& kpack = inventory.binaries[coverage.binary].contents.kpack_reference;
    const bool is_partial = coverage.cover == Cover::partial;
    if (is_partial && allow_partial && !kpack) continue;
    // Where one bundle is enough, it may be among those that could not be read.
    const bool is_doubt = coverage.cover > Cover::partial || (allow_partial && !unit.is_whole) ||
                          (is_partial && kpack && (allow_partial || kpack->shares_bundles));
    (is_doubt ? verdict.doubts : verdict.gaps)
        .push_back({target, coverage, gap_in_words(inventory, unit, target, coverage)});
  }
  verdict.unit = std::move(unit);
  return verdict;
}

TargetIds unserved_by(const std::vector<UnitVerdict>& verdicts) {
  TargetIds unserved;
  for (const UnitVerdict& verdict : verdicts) {
    for (const Gap& gap : verdict.gaps) unserved.push_back(gap.target);
  }
  return in_table_order(std::move(unserved));
}

Findings gap_findings(const Inventory& inventory, const std::vector<UnitVerdict>& verdicts,
                      const Expectation& expectation) {
  const auto causes = shared_gaps(verdicts, mask_advice(expectation, unserved_by(verdicts)));
  const TargetIds expected = in_table_order(expectation.targets);
  Findings findings;
  for (const UnitVerdict& verdict : verdicts) {
    if (!verdict.gaps.empty())
      findings.push_back(missing_finding(inventory, verdict, causes.at(to_strings(targets_of(verdict.gaps)))));
  }
  for (const UnitVerdict& verdict : verdicts) {
    append(findings, kpack_findings(inventory, verdict, expected));
    append(findings, pool_file_findings(inventory, verdict.unit, expected));
  }
  return findings;
}

}  // namespace rocmprobe
