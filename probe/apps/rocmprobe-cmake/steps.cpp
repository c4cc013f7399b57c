#include "apps/rocmprobe-cmake/steps.hpp"

#include "commands/audit.hpp"
#include "commands/gpu_test.hpp"
#include "commands/verify.hpp"
#include "host/console.hpp"
#include "host/process.hpp"
#include "report/audit_text.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

Findings audit_linked_file(const Call& call, const std::string& file) {
  const Options options = options_of(call);
  if (const auto skipped = why_not_audited(options, file)) return {*skipped};
  const AuditRules rules{argument(call, "ALLOW_PARTIAL").has_value(), argument(call, "KERNELS").has_value(),
                         list_argument(call, "ALLOW_KERNELS")};
  const Audit audit = run_audit(options, {{file}, expected_list(call), rules});
  print(Stream::out,
        exit_status(audit.findings) != Exit::yes
            ? render_audit_text(audit, false)
            : "rocmprobe: " + printable(file) + " holds " + in_words(to_strings(audit.expectation.targets)) + "\n");
  return audit.findings;
}

Findings start_test(const Call& call) {
  const Options options = options_of(call);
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

GivenText expected_list(const Call& call) { return {"EXPECT", argument(call, "EXPECT").value_or("")}; }

GpuRequirement required_gpu(const Call& call) {
  return parse_gpu_requirement(keyword_list(call, "DEVICE"), keyword_list(call, "FP8"));
}

Findings audit_step(const Call& call) {
  const std::string file = argument(call, "file").value_or("");
  return reject_on_error(file, findings_or_failure([&] { return audit_linked_file(call, file); }));
}

Findings test_step(const Call& call) {
  return findings_or_failure([&] { return start_test(call); });
}

}  // namespace rocmprobe
