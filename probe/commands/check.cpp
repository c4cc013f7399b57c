#include "commands/check.hpp"

#include "commands/policy.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

Options options_for(const CheckPlan& plan, Options options, RunLog& own_log) {
  if (plan.launch == nullptr) return options;
  // A launch takes no answer from earlier in the configure, and sees in the log whether the runtime has just hung.
  options.runs = &own_log;
  // It must use the runtime that programs get, though the search passes over a relative folder.
  Strings folders = path_entries(options.machine, "LD_LIBRARY_PATH");
  for (std::string& folder : folders) folder = absolute_path(options.machine, folder);
  set_variable(options.machine, "LD_LIBRARY_PATH", join(folders, ":"));
  return options;
}

}  // namespace

CheckResult run_check(const Options& options, const CheckQuery& query) {
  const CheckPlan plan = plan_check(query);
  RunLog log;
  const Survey survey(options_for(plan, options, log), check_scope(plan) | scope::devices | scope::runtime);
  const Requirements requirements = judge_check(survey, plan);
  Findings own = errors_of(requirements);
  const bool all_hold = own.empty();
  if (!all_hold && asks_about_gpus(plan)) append(own, survey.untaken_cards());
  for (const Requirement& requirement : requirements) {
    if (requirement.warning) add_once(own, *requirement.warning);
  }
  return {requirements, all_hold, conclude(options, policy::verdict, survey.findings(), own)};
}

CheckResult run_configure_check(const Options& options, const CheckQuery& query, bool returns_result) {
  const CheckPlan plan = plan_check(query);
  RunLog log;
  const Survey survey(options_for(plan, options, log), check_scope(plan));
  const Requirements requirements = judge_check(survey, plan);
  Findings errors = errors_of(requirements);
  for (Finding& error : errors) {
    if (returns_result && error.exit == Exit::no) error = at_level(error, Level::note);
  }
  return {requirements, errors.empty(), conclude(options, policy::after_find_package, survey.findings(), errors)};
}

}  // namespace rocmprobe
