#include "commands/policy.hpp"

namespace rocmprobe {
namespace {

void add_if_shown(Findings& findings, const Finding& finding, Show show) {
  if (show == Show::nothing || (show != Show::everything && finding.level == Level::note)) return;
  findings.push_back(show == Show::warnings_as_notes ? at_level(finding, Level::note) : finding);
}

}  // namespace

Findings conclude(const Options& options, const Policy& policy, const Findings& surveyed, const Findings& own) {
  Findings findings;
  for (const Finding& finding : surveyed) {
    const auto replaces = [&finding](const Finding& other) {
      return other.level == Level::error && say_the_same(other, finding);
    };
    if (any_of(own, replaces)) continue;
    add_if_shown(findings, finding, topic_of(finding.code) == Topic::devices ? policy.devices : policy.install);
  }
  for (const Finding& finding : own) add_if_shown(findings, finding, policy.own);

  if (options.strict && policy.obeys_strict && exit_status(findings) == Exit::yes && !without_notes(findings).empty()) {
    findings.push_back(unmet(Code::strict, "warnings count as failures, because strict mode is on",
                             "resolve the warnings; or leave out --strict, or set ROCMPROBE_STRICT to OFF"));
  }
  return findings;
}

}  // namespace rocmprobe
