#include "commands/targets.hpp"

namespace rocmprobe {

TargetsResult run_targets(const Options& options, const TargetQuery& query, const Policy& policy) {
  Survey survey(options, gate_needs(options.machine, query));
  Gate gate = run_gate(survey, query);
  Findings findings = conclude(options, policy, survey.findings(gate.depends_on), gate.findings);
  return {std::move(survey), std::move(gate), std::move(findings)};
}

}  // namespace rocmprobe
