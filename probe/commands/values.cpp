#include "commands/values.hpp"

#include "build/targets/keys.hpp"
#include "commands/policy.hpp"
#include "machine/keys.hpp"

namespace rocmprobe {
namespace {

GetResult get_from_survey(const Options& options, const SurveyKey& key) {
  const Survey survey(options, key.group.scope);
  const Value value{key.name, key.type, key.read(survey)};
  const Findings errors = value.items ? Findings{} : Findings{key.group.why_unknown(survey)};
  return {value, conclude(options, policy::values, survey.findings(), errors)};
}

GetResult get_from_gate(const Options& options, const std::string& key) {
  const Survey survey(options, gate_scope(options.machine, {}));
  Gate gate = run_gate(survey, {});
  Value value;
  for (const Value& candidate : target_values(gate)) {
    if (candidate.key == key) value = candidate;
  }
  if (!value.items && exit_status(gate.findings) == Exit::yes)
    gate.findings.push_back(why_target_key_is_unknown(gate, key));
  return {value, conclude(options, policy::values, survey.findings(gate.depends_on), gate.findings)};
}

}  // namespace

GetResult run_get(const Options& options, const std::string& key) {
  if (const SurveyKey* row = find_survey_key(key)) return get_from_survey(options, *row);
  if (is_member(target_key_names(), key)) return get_from_gate(options, key);
  refuse(malformed(Code::usage, in_quotes(key) + " is not a key",
                   "use one of " + join(survey_key_names(), ", ") + ", " + join(target_key_names(), ", ")));
}

EnvResult run_env(const Options& options, const std::vector<Component>& needed) {
  const Survey survey(options, scope::everything);
  Findings errors;
  for (const Component component : needed) {
    if (!survey.version(component).known) add_once(errors, version_unknown(survey.install(), component));
  }
  return {survey_values(survey), conclude(options, policy::values, survey.findings(), errors)};
}

}  // namespace rocmprobe
