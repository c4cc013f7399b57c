#include "commands/env.hpp"

#include "commands/policy.hpp"
#include "machine/keys.hpp"

namespace rocmprobe {

EnvResult run_env(const Options& options, const std::vector<Component>& needed) {
  const Survey survey(options, scope::everything);
  Findings errors;
  for (const Component component : needed) {
    if (!survey.version(component).known) add_once(errors, version_unknown(survey.install(), component));
  }
  return {survey_values(survey), conclude(options, policy::values, survey.findings(), errors)};
}

}  // namespace rocmprobe
