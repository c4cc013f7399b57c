// rocmprobe_add_test(), and its test, which writes to CTest's log.
#include "apps/rocmprobe-cmake/commands.hpp"
#include "commands/gpu_test.hpp"
#include "commands/one_install.hpp"
#include "host/console.hpp"
#include "host/supervise.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

// The configure checks it, and the test then uses it.
struct TestRequest {
  std::optional<GivenText> devices;
  std::optional<GivenText> fp8;
  std::optional<GivenText> gpus;
  Strings command;
};

TestRequest test_request(Call& call) {
  return {call.keyword("DEVICE"), call.keyword("FP8"), call.keyword("GPUS"), call.program()};
}

GpuJob gpu_job_of(const TestRequest& request) {
  GpuJob job{parse_gpu_requirement(request.devices, request.fp8), {}, request.command, true};
  if (request.gpus) job.leased = parse_gpu_count(*request.gpus);
  return job;
}

GpuJobEvents test_log() {
  // CTest would match the test's regular expressions against our lines too.
  if (switch_is_on(this_machine(), "ROCMPROBE__SAY_NOTHING")) return {[](const Findings& /*findings*/) {}, nullptr};
  return {[](const Findings& findings) { print(Stream::err, render_findings(findings, false)); },
          [](const std::vector<Device>& devices, const std::string& mask) {
            print(Stream::out, "rocmprobe: running on " + summarise(devices) + ", with " + mask + "\n");
          }};
}

NotRun start_test(Call& call) {
  const TestRequest request = test_request(call);
  Options options = call.finish().options;
  keep_install_unless_named(options);  // a test may well run with another install than the build's
  return run_on_gpus(options, gpu_job_of(request), test_log());
}

}  // namespace

Reply reply_to_add_test(Call& call, const AuditCalls* /*audit*/) {
  const TestRequest request = test_request(call);
  const Options options = call.finish().options;
  if (auto reply = left_alone(options, call)) return *reply;
  return {{}, run_add_test(options, gpu_job_of(request).wanted)};
}

Findings test_step(Call& call) {
  NotRun result;
  result.findings = findings_or_failure([&] { return (result = start_test(call)).findings; });
  if (result.skip_reason) {
    // rocmprobe_add_test() has CTest look for these first words.
    print(Stream::out, "rocmprobe skips this test: " + shown(*result.skip_reason) + "\n");
  } else if (switch_is_on(this_machine(), "ROCMPROBE__FAIL_BY_SIGNAL")) {
    // No exit status would fail this test.
    print(Stream::err, render_findings(result.findings, false));
    end_by_signal();
  }
  return result.findings;
}

}  // namespace rocmprobe
