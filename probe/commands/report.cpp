#include "commands/report.hpp"

#include "commands/policy.hpp"

namespace rocmprobe {

Report run_report(const Options& options) {
  Survey survey(options, need::everything);
  const auto& failure = survey.install().failure;
  Findings findings;
  for (const ComponentRow& component : component_table) {
    if (survey.version(component.id).known || failure) continue;
    const Level level = survey.stack_version() ? Level::note : Level::warning;
    add_once(findings, at_level(version_unknown(survey.install(), component.id), level));
  }
  append(findings, survey.findings());
  // The report is an answer even here, so this error does not change the exit status.
  for (Finding& finding : findings) {
    if (failure && finding.code == failure->code) finding.level = Level::error;
  }
  return {std::move(survey), conclude(options, policy::report, findings)};
}

}  // namespace rocmprobe
