#include "apps/rocmprobe-cmake/test_step.hpp"

#include "commands/one_install.hpp"
#include "host/console.hpp"
#include "host/supervise.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

GpuJobEvents test_log() {
  // CTest would match the test's regular expressions against our lines too.
  if (switch_is_on(this_machine(), "ROCMPROBE__SAY_NOTHING")) return {[](const Findings& /*findings*/) {}, nullptr};
  return {[](const Findings& findings) { print(Stream::err, render_findings(findings, false)); },
          [](const std::vector<Device>& devices, const std::string& mask) {
            print(Stream::out, "rocmprobe: running on " + summarise(devices) + ", with " + mask + "\n");
          }};
}

NotRun start_test(const Call& call) {
  Options options = options_of(call);
  keep_install_unless_named(options);  // a test may well run with another install than the build's
  return run_on_gpus(options, gpu_job_of(call), test_log());
}

}  // namespace

GpuJob gpu_job_of(const Call& call) {
  GpuJob job{parse_gpu_requirement(keyword_list(call, "DEVICE"), keyword_list(call, "FP8")), {}, call.program, true};
  if (const auto count = keyword_list(call, "GPUS")) job.leased = parse_gpu_count(*count);
  return job;
}

Findings test_step(const Call& call) {
  NotRun result;
  result.findings = findings_or_failure([&] { return (result = start_test(call)).findings; });
  if (!result.skip_reason.empty()) {
    // rocmprobe_add_test() has CTest look for these first words.
    print(Stream::out, "rocmprobe skips this test: " + printable(result.skip_reason) + "\n");
  } else if (switch_is_on(this_machine(), "ROCMPROBE__FAIL_BY_SIGNAL")) {
    // No exit status would fail this test.
    print(Stream::err, render_findings(result.findings, false));
    end_by_signal();
  }
  return result.findings;
}

}  // namespace rocmprobe
