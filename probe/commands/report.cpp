#include "commands/report.hpp"

#include "commands/library_gate.hpp"
#include "commands/policy.hpp"
#include "host/fault.hpp"
#include "machine/install/torch_build.hpp"

namespace rocmprobe {
namespace {

Findings torch_findings(const Machine& machine) {
  Faults faults;
  const auto torch = find_torch_with_rocm({machine, faults});
  Findings findings = fault_warnings(faults);
  if (!torch) return findings;
  Strings versions;
  if (torch->rocm) versions.push_back(describe(Component::rocm, *torch->rocm, 2));
  if (torch->hip) versions.push_back(describe(Component::hip, *torch->hip));
  findings.push_back(note(Code::torch_own_rocm,
                          "torch " + torch->version + " brings its own " + in_words(versions) +
                              ", which runs PyTorch but cannot build anything",
                          "build extensions with an install of that version; `rocmprobe check --torch " +
                              torch->site_packages + "` compares them",
                          torch->site_packages));
  return findings;
}

}  // namespace

Report run_report(const Options& options) {
  Survey survey(options, scope::everything);
  const auto& failure = survey.install().failure;
  Findings findings;
  for (const ComponentRow& component : component_table) {
    if (survey.version(component.id).known || failure) continue;
    const Level level = survey.stack_version() ? Level::note : Level::warning;
    add_once(findings, at_level(version_unknown(survey.install(), component.id), level));
  }
  append(findings, survey.findings());
  append(findings, survey.untaken_cards());
  System system = read_system(survey.machine());
  append(findings, system.findings);
  append(findings, rocblas_warnings(survey));
  for (const Finding& finding : torch_findings(survey.machine())) add_once(findings, finding);
  // The report is an answer even here, so this error does not change the exit status.
  for (Finding& finding : findings) {
    if (failure && finding.code == failure->code) finding.level = Level::error;
  }
  return {std::move(survey), std::move(system), conclude(options, policy::report, findings)};
}

}  // namespace rocmprobe
