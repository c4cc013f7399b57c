#include "apps/rocmprobe-cmake/test_step.hpp"

#include "commands/one_install.hpp"
#include "host/console.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

Findings start_test(const Call& call) {
  Options options = options_of(call);
  keep_install_unless_named(options);  // a test may well run with another install than the build's
  const GpuJobEvents events{[](const Findings& findings) { print(Stream::err, render_findings(findings, false)); },
                            [](const std::vector<Device>& devices, const std::string& mask) {
                              print(Stream::out,
                                    "rocmprobe: running on " + summarise(devices) + ", with " + mask + "\n");
                            }};
  const NotRun result = run_on_gpus(options, gpu_job_of(call), events);
  // rocmprobe_add_test() has CTest look for these first words.
  if (!result.skip_reason.empty())
    print(Stream::out, "rocmprobe skips this test: " + printable(result.skip_reason) + "\n");
  return result.findings;
}

}  // namespace

GpuJob gpu_job_of(const Call& call) {
  GpuJob job{parse_gpu_requirement(keyword_list(call, "DEVICE"), keyword_list(call, "FP8")), {}, call.program, true};
  if (const auto count = keyword_list(call, "GPUS")) job.leased = parse_gpu_count(*count);
  return job;
}

Findings test_step(const Call& call) {
  return findings_or_failure([&] { return start_test(call); });
}

}  // namespace rocmprobe
