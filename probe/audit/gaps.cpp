#include "audit/gaps.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

std::string rebuild_advice(const Unit& unit, const TargetIds& lacking) {
  Strings archs = targets_in(unit.bundles);
  for (const TargetId& id : lacking) {
    // Plain code for the processor serves it whatever its features, and cannot be built beside code that names one.
    const auto same_processor = [&id](const std::string& held) { return split(held, ':')[0] == id.processor; };
    archs.erase(std::remove_if(archs.begin(), archs.end(), same_processor), archs.end());
    archs.push_back(id.processor);
  }
  return "rebuild with GPU_TARGETS='" + join(archs, ";") +
         "' (PYTORCH_ROCM_ARCH for PyTorch), and see that no HIP_ARCHITECTURES property or flag overrides it";
}

std::string gap_in_words(const Unit& unit, const TargetId& target, const Coverage& coverage) {
  const bool only_xnack_differs =
      coverage_of(unit, {target.processor, target.sramecc, FeatureState::on}).cover == Cover::full;
  if (only_xnack_differs && target.xnack == FeatureState::any)
    return to_string(target) + " with xnack off, which is the default";
  if (coverage.cover == Cover::none) return to_string(target);
  const std::string& member = unit.bundles[coverage.first_gap].member;
  return to_string(target) + " in " + std::to_string(unit.bundles.size() - coverage.bundles) + " of its " +
         counted(unit.bundles.size(), "bundle") +
         " (first: " + (member.empty() ? "number " + std::to_string(coverage.first_gap + 1) : member) + ")";
}

void add_gaps(const Unit& unit, const TargetIds& expected, bool allow_partial, Gaps& result) {
  TargetIds lacking;
  Strings gaps;
  Strings elsewhere;
  bool is_partial = false;
  for (const TargetId& target : expected) {
    const Coverage coverage = coverage_of(unit, target);
    if (coverage.cover == Cover::unknown && !unit.is_pool) elsewhere.push_back(to_string(target));
    if (!is_gap(unit, coverage, allow_partial)) continue;
    lacking.push_back(target);
    gaps.push_back(gap_in_words(unit, target, coverage));
    is_partial = is_partial || coverage.cover == Cover::partial;
    if (!has_target(result.unserved, target)) result.unserved.push_back(target);
  }
  if (!elsewhere.empty()) {
    result.findings.push_back(
        undecided(Code::file_unreadable,
                  unit.name + " may have " + in_words(elsewhere) + " in a kpack archive that ships separately",
                  "audit it together with the wheel that holds that archive"));
  }
  if (lacking.empty()) return;
  result.findings.push_back(
      unmet(Code::arch_missing,
            unit.name + " has no code for " + in_words(gaps, "or") + "; it holds " + in_words(targets_in(unit.bundles)),
            rebuild_advice(unit, lacking) +
                (is_partial
                     ? "; if some source files leave it out on purpose, allow that with --allow-partial (ALLOW_PARTIAL)"
                     : "")));
}

}  // namespace

Gaps find_gaps(const std::vector<Unit>& units, const Expectation& expectation, bool allow_partial) {
  Gaps gaps;
  for (const Unit& unit : units) add_gaps(unit, expectation.targets, allow_partial, gaps);
  const std::string advice = mask_advice(expectation, gaps.unserved);
  for (Finding& finding : gaps.findings) {
    if (finding.code == Code::arch_missing && !advice.empty()) finding.fix = advice + ", or " + finding.fix;
  }
  return gaps;
}

}  // namespace rocmprobe
