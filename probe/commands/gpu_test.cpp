#include "commands/gpu_test.hpp"

#include "commands/policy.hpp"
#include "survey/survey.hpp"

namespace rocmprobe {

Findings run_add_test(const Options& options, const GpuRequirement& wanted) {
  Findings own;
  for (const std::string& processor : processors_of(wanted.archs)) {
    if (find_arch(processor) != nullptr) continue;
    own.push_back(warning(Code::device_not_in_table,
                          processor + " is not in rocmprobe's table, so the test may never run",
                          "check its spelling with `rocmprobe archs`", "DEVICE"));
  }
  return conclude(options, policy::own_only, {}, own);
}

GpuTestPlan plan_gpu_test(const Options& options, const GpuRequirement& wanted) {
  const Survey survey(options, need::usable_devices);
  const std::size_t drivable = drivable_devices(survey.usable_devices()).size();
  GpuTestPlan plan{suited_devices(survey.usable_devices(), wanted), {}, {}, {}};
  Findings own;
  if (const auto unsuited = require_gpus(survey.usable_devices(), wanted, 1).error; !unsuited) {
    // A test takes the first GPU that it sees.
    if (plan.devices.size() < drivable) plan.mask = hip_mask_for(plan.devices);
  } else if (drivable == 0 && switch_is_on(options.machine, "ROCMPROBE_REQUIRE_GPU")) {
    own = {unmet(Code::requirement_unmet, "ROCMPROBE_REQUIRE_GPU is on: " + unsuited->message, unsuited->fix,
                 unsuited->from)};
  } else {
    plan.skip_reason = unsuited->message;
    own = {at_level(*unsuited, Level::note)};
    own[0].exit = Exit::no;  // a runner that does not know the skip must not see a pass
  }
  plan.findings = conclude(options, policy::gpu_test, survey.findings(), own);
  return plan;
}

}  // namespace rocmprobe
