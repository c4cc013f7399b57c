// rocmprobe_add_test()
#include "requirements/gpu.hpp"

#include "apps/rocmprobe-cmake/replies.hpp"
#include "host/console.hpp"
#include "host/files.hpp"
#include "host/process.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

GpuWish wish_of(const Call& call) { return parse_gpu_wish(keyword_list(call, "DEVICE"), keyword_list(call, "FP8")); }

// A test takes the first GPU that it sees, so where some do not suit it, it is shown only those that do.
Strings narrowing_mask(const Devices& devices, const GpuWish& wish) {
  const std::vector<Device> suited = suited_devices(devices, wish);
  if (suited.size() == drivable_devices(devices).size()) return {};
  const std::string mask = hip_mask_for(suited);
  print(Stream::out, "rocmprobe: running on " + summarise(suited) + ", with " + mask + "\n");
  return {mask};
}

}  // namespace

Reply reply_to_add_test(Survey& /*survey*/, const Call& call) {
  Reply reply;
  for (const std::string& processor : processors_of(wish_of(call).archs)) {
    if (find_arch(processor) != nullptr) continue;
    reply.findings.push_back(warning(Code::device_not_in_table,
                                     processor + " is not in rocmprobe's table, so the test may never run",
                                     "check its spelling with `rocmprobe archs`", "DEVICE"));
  }
  return reply;
}

Findings run_gpu_test(Survey& survey, const Call& call) {
  const GpuWish wish = wish_of(call);
  const Devices& devices = survey.devices();
  Findings findings = without_notes(survey.findings());
  const auto unsuited = require_gpus(devices, wish, 1).error;
  if (!unsuited) {
    print(Stream::err, render_findings(findings, false));
    const std::error_code error = replace_process(call.program, narrowing_mask(devices, wish));
    return {
        undecided(Code::system_error,
                  "the test's command, " + in_quotes(join(call.program, " ")) + ", cannot be run: " + error.message(),
                  "build it first")};
  }
  if (drivable_devices(devices).empty() && switch_is_on(survey.machine(), "ROCMPROBE_REQUIRE_GPU")) {
    findings.push_back(unmet(Code::requirement_unmet, "ROCMPROBE_REQUIRE_GPU is on: " + unsuited->message,
                             unsuited->fix, unsuited->from));
  } else {
    // rocmprobe_add_test() has CTest look for these first words.
    print(Stream::out, "rocmprobe skips this test: " + printable(unsuited->message) + "\n");
    findings.push_back(at_level(*unsuited, Level::note));
    findings.back().exit = Exit::no;
  }
  return findings;
}

}  // namespace rocmprobe
