#include "apps/rocmprobe-cmake/test_step.hpp"

#include "commands/gpu_test.hpp"
#include "commands/one_install.hpp"
#include "host/console.hpp"
#include "host/process.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

Findings start_test(const Call& call) {
  Options options = options_of(call);
  keep_install_unless_named(options);  // a test may well run with another install than the build's
  const GpuTestPlan plan = plan_gpu_test(options, required_gpu(call));
  // rocmprobe_add_test() has CTest look for these first words.
  if (!plan.skip_reason.empty()) print(Stream::out, "rocmprobe skips this test: " + printable(plan.skip_reason) + "\n");
  if (plan.devices.empty()) return plan.findings;

  print(Stream::err, render_findings(plan.findings, false));
  if (!plan.mask.empty())
    print(Stream::out, "rocmprobe: running on " + summarise(plan.devices) + ", with " + plan.mask + "\n");
  const std::error_code error = replace_process(call.program, plan.mask.empty() ? Strings{} : Strings{plan.mask});
  return {undecided(Code::system_error,
                    "the test's command, " + in_quotes(join(call.program, " ")) + ", cannot be run: " + error.message(),
                    "build it first")};
}

}  // namespace

GpuRequirement required_gpu(const Call& call) {
  return parse_gpu_requirement(keyword_list(call, "DEVICE"), keyword_list(call, "FP8"));
}

Findings test_step(const Call& call) {
  return findings_or_failure([&] { return start_test(call); });
}

}  // namespace rocmprobe
