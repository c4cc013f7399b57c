#include "commands/runs.hpp"

#include "commands/policy.hpp"
#include "core/arch.hpp"
#include "coverage/native.hpp"
#include "coverage/runs/launches.hpp"
#include "coverage/runs/link_findings.hpp"
#include "machine/devices/discover.hpp"
#include "machine/devices/overrides.hpp"

namespace rocmprobe {
namespace {

TargetList parse_gpus(const GivenText& given) {
  TargetList list = parse_list_option(given.text, given.origin);
  for (const ListEntry& entry : list) {
    if (!is_generic(entry.id.processor) && entry.id.processor != spirv_target) continue;
    refuse(malformed(Code::usage, entry.id.processor + " is a target to build for, and no GPU",
                     "name a GPU's own architecture, or a family such as gfx110X-all", given.origin));
  }
  return list;
}

// The environment's settings count where they could be meant for that GPU.
Device listed_device(const Machine& machine, const TargetId& id, Findings& findings) {
  Device device;
  device.id = id;
  device.physical_arch = id.processor;
  const Arch* arch = find_arch(id.processor);
  if (arch != nullptr && has_xnack_mode(arch->features) && arch_major(id.processor) == 9 &&
      id.xnack == FeatureState::any && variable_text(machine, "HSA_XNACK") == "1")
    device.id.xnack = FeatureState::on;
  const std::string value = variable_text(machine, "HSA_OVERRIDE_GFX_VERSION");
  const auto treated = parse_override(value);
  if (!treated || *treated == id.processor || !can_stand_in_for(id.processor, *treated)) return device;
  device.id.processor = *treated;
  findings.push_back(warning(
      Code::override_active,
      "HSA_OVERRIDE_GFX_VERSION=" + in_quotes(value) + " makes the runtime treat " + id.processor + " as " + *treated,
      "unset it to ask about the " + id.processor + " as it is", "HSA_OVERRIDE_GFX_VERSION"));
  return device;
}

// The masks count the GPUs that the program's own runtime drives, whatever the machine's install is.
std::vector<Device> visible_to(Options options, const GpuUsage& usage, bool will_launch, Findings& surveyed,
                               Findings& own) {
  // The install's runtime may list other GPUs than the one that launches.
  if (will_launch && device_source(options.devices_from).reads_kfd) options.devices_from = "auto";
  if (!usage.runtimes.empty() && usage.runtimes[0].runtime.hip) options.assume_hip = usage.runtimes[0].runtime.hip;
  options.no_runtime = options.no_runtime || options.devices_from == "auto";
  const Survey survey(options, scope::devices);
  for (const Finding& finding : survey.findings()) {
    if (finding.code != Code::device_not_drivable) surveyed.push_back(finding);
  }
  if (auto error = no_gpu_error(survey.devices())) {
    error->fix = error->fix + "; or name the GPUs to ask about with --on";
    own.push_back(*error);
  }
  return native_devices(survey);
}

struct Reading {
  Processes processes;
  GpuUsage usage;
};

Reading read_paths(const Options& options, const RunsQuery& query, bool with_hidden_arguments) {
  InstalledFiles files(options.machine, {query.rules.kernels, with_hidden_arguments});
  Reading reading{load_paths(files, query.paths, query.rules.ignored), {}};
  reading.usage = gpu_usage_of(files, reading.processes, query.rules);
  for (auto& [loaded, runtime] : reading.usage.runtimes) {
    if (!loaded || !options.assume_hip) continue;
    runtime.hip = options.assume_hip;
    runtime.source = source_assumed;
  }
  return reading;
}

}  // namespace

RunsResult run_runs(const Options& options, const RunsQuery& query) {
  const TargetList listed = query.on ? parse_gpus(*query.on) : TargetList{};
  if (query.launch && !ids_of(expand_native(listed, {})).empty()) {
    refuse(malformed(Code::usage, "--launch needs the GPUs of this machine, and --on names GPUs that need not be here",
                     "leave out one of the two; to launch on only some GPUs, set HIP_VISIBLE_DEVICES"));
  }
  const AuditRules& rules = query.rules;
  Reading reading = read_paths(options, query, false);
  Processes& processes = reading.processes;
  const GpuUsage& usage = reading.usage;

  Findings surveyed;
  Findings own;
  std::vector<std::vector<Device>> groups;
  const std::vector<Device> of_runtime =
      query.launch ? gpus_only_its_runtime_lists(options, usage) : std::vector<Device>{};
  if (!query.on || has_native(listed))
    groups.push_back(of_runtime.empty() ? visible_to(options, usage, query.launch, surveyed, own) : of_runtime);
  for (const TargetId& id : ids_of(expand_native(listed, {})))
    groups.push_back({listed_device(options.machine, id, own)});
  // That takes much longer, and few machines need it. Which do is known only once the runtime has been found.
  const auto needs_more = [&usage](const std::vector<Device>& group) {
    return needs_hidden_arguments(group, runtimes_of(usage));
  };
  if (any_of(groups, needs_more)) reading = read_paths(options, query, true);
  const Findings links = link_findings(options.machine, processes, usage, rules.ignored);
  RunsVerdict verdict = judge_runs(usage, groups, rules.kernels, links);
  if (query.launch) add_launches(options, processes, usage, verdict);
  append(own, verdict.findings);
  return {std::move(processes), std::move(verdict.gpus), conclude(options, policy::after_find_package, surveyed, own)};
}

}  // namespace rocmprobe
