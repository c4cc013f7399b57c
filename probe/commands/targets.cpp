#include "commands/targets.hpp"

#include "commands/library_gate.hpp"

namespace rocmprobe {

TargetsResult run_targets(const Options& options, TargetQuery query) {
  query.ask_libraries = library_obstacles;
  Survey survey(options, gate_scope(options.machine, query));
  Gate gate = run_gate(survey, query);
  Findings findings = conclude(options, policy::verdict, survey.findings(gate.depends_on), gate.findings);
  return {std::move(survey), std::move(gate), std::move(findings)};
}

}  // namespace rocmprobe
