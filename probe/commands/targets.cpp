#include "commands/targets.hpp"

namespace rocmprobe {

TargetsResult run_targets(const Options& options, const TargetQuery& query) {
  Survey survey(options, gate_needs(options.machine, query));
  Gate gate = run_gate(survey, query);
  Findings findings = conclude(options, policy::verdict, survey.findings(gate.depends_on), gate.findings);
  return {std::move(survey), std::move(gate), std::move(findings)};
}

}  // namespace rocmprobe
