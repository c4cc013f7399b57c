#include "commands/gpu_test.hpp"

#include "commands/policy.hpp"
#include "host/supervise.hpp"
#include "machine/devices/visibility.hpp"
#include "machine/survey.hpp"
#include "requirements/lease/ctest_resources.hpp"
#include "requirements/lease/lease.hpp"
#include "requirements/lease/steady_indices.hpp"

namespace rocmprobe {
namespace {

Finding resources_note(const std::string& type) {
  return note(Code::lease_not_taken,
              "no GPU is leased or hidden, since CTest has allocated " + in_quotes(type) + " to this test",
              "nothing, if the test picks its GPUs by the CTEST_RESOURCE_GROUP_ variables; else run CTest with no "
              "resource spec file");
}

NotRun without_gpus(const Machine& machine, const Devices& devices, const GpuJob& job, const Finding& shortage) {
  if (suited_devices(devices, {}).empty() && switch_is_on(machine, "ROCMPROBE_REQUIRE_GPU")) {
    return {{unmet(Code::requirement_unmet, "ROCMPROBE_REQUIRE_GPU is on: " + shortage.message, shortage.fix,
                   shortage.from)}};
  }
  // CTest has no result for "cannot tell".
  if (shortage.exit == Exit::cannot_tell && !job.is_ctest_test) return {{shortage}};
  Finding skipped = at_level(shortage, Level::note);
  skipped.exit = Exit::no;  // a runner that does not know the skip must not see a pass
  return {{skipped}, shortage.message};
}

Strings masks_for(const Machine& machine, const std::vector<Device>& devices, const GpuJobEvents& events) {
  Strings masks{hip_mask_for(devices)};
  if (events.masked) events.masked(devices, masks[0]);
  // HIP then ignores this one, but frameworks read it, and some refuse two that differ.
  if (variable(machine, "CUDA_VISIBLE_DEVICES")) masks.push_back("CUDA" + masks[0].substr(masks[0].find('_')));
  return masks;
}

NotRun not_started(const GpuJob& job, std::error_code error) {
  return {{undecided(
              Code::system_error,
              std::string(job.is_ctest_test ? "the test's" : "the") + " command, " + in_quotes(join(job.command, " ")) +
                  ", cannot be run: " + error.message(),
              job.is_ctest_test ? "build it first" : "check its name, PATH, its permissions, and a script's #! line")},
          {},
          error};
}

}  // namespace

std::uint64_t parse_gpu_count(const GivenText& count) {
  if (!host_row().has_leases) {
    refuse(malformed(Code::usage, "GPUs are leased only on Linux, and this is " + host_row().name,
                     count.origin == "GPUS"
                         ? "change the project to leave out GPUS there, and to give the tests a RESOURCE_LOCK"
                         : "run the commands one at a time, or give each its own HIP_VISIBLE_DEVICES"));
  }
  const std::uint64_t number = parse_unsigned(count.text).value_or(0);
  if (number == 0)
    refuse(malformed(Code::usage, count.origin + " is " + in_quotes(count.text) + ", which is not a number of GPUs",
                     "give a whole number from 1 up"));
  return number;
}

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

NotRun run_on_gpus(const Options& options, const GpuJob& job, const GpuJobEvents& events) {
  const Survey survey(options, job.leased ? scope::numbered_devices : scope::usable_devices);
  const Devices devices = with_doubtful_indices(survey.devices());
  const Policy& policy = job.is_ctest_test ? policy::gpu_test : policy::verdict;
  if (const auto shortage = require_gpus(devices, job.wanted, job.leased.value_or(1)).error) {
    NotRun result = without_gpus(options.machine, devices, job, *shortage);
    // Strict mode is about a command that runs. It does not make a skip a failure.
    result.findings = conclude(options, policy::gpu_test, survey.findings(), result.findings);
    return result;
  }
  const Findings findings = conclude(options, policy, survey.findings());
  if (exit_status(findings) != Exit::yes) return {findings};
  events.report(findings);

  const std::vector<Device> suited = suited_devices(devices, job.wanted);
  const bool needs_mask = job.leased || suited.size() < drivable_devices(devices).size();
  if (const auto resource = allocated_gpu_resource(options.machine)) {
    if (needs_mask) events.report({resources_note(*resource)});
    return not_started(job, replace_process(job.command, {}));
  }
  Strings variables;
  if (const auto steady = mask_for_steady_indices(options.machine, devices)) variables.push_back(*steady);
  if (!job.leased) {
    // A test takes the first GPU that it sees.
    if (needs_mask) append(variables, masks_for(options.machine, suited, events));
    return not_started(job, replace_process(job.command, variables));
  }

  const Lease lease(options.machine, devices, job.wanted, *job.leased, events.report);
  if (const auto& shortage = lease.shortage()) return without_gpus(options.machine, devices, job, *shortage);
  append(variables, masks_for(options.machine, lease.held(), events));
  variables.push_back(lease.setting());
  return not_started(job, end_with_process(job.command, variables, lease.resource()));
}

}  // namespace rocmprobe
