#include "commands/runs.hpp"

#include "artifacts/starts/starting_points.hpp"
#include "commands/policy.hpp"
#include "core/arch.hpp"
#include "core/hip_abi.hpp"
#include "coverage/native.hpp"
#include "coverage/runs/launches.hpp"
#include "host/path.hpp"
#include "machine/devices/discover.hpp"
#include "machine/devices/overrides.hpp"
#include "machine/install/runtime_files.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t most_gpus_in_blocks = 4;

bool is_gpu(std::string_view processor) { return !is_generic(processor) && processor != spirv_target; }

TargetList parse_gpus(const GivenText& given) {
  TargetIds all;
  for (const Arch& arch : arch_table()) {
    if (is_gpu(arch.name)) all.push_back({std::string(arch.name)});
  }
  TargetList list = parse_list_option(given.text, given.origin, all);
  for (const ListEntry& entry : list) {
    if (is_gpu(entry.id.processor)) continue;
    refuse(malformed(Code::usage, entry.id.processor + " is a target to build for, and not a GPU",
                     "name a GPU's own architecture, or a family such as gfx110X-all", given.origin));
  }
  return list;
}

// The environment's settings count where they could be meant for that GPU.
Device listed_device(const Machine& machine, const TargetId& id) {
  Device device;
  device.id = id;
  device.physical_arch = id.processor;
  const Arch* arch = find_arch(id.processor);
  if (arch != nullptr && has_xnack_mode(arch->features) && arch_major(id.processor) == 9 &&
      id.xnack == FeatureState::any && variable_text(machine, "HSA_XNACK") == "1")
    device.id.xnack = FeatureState::on;
  const auto treated = parse_override(variable_text(machine, "HSA_OVERRIDE_GFX_VERSION"));
  if (treated && can_stand_in_for(id.processor, *treated)) device.id.processor = *treated;
  return device;
}

void warn_of_override(const Machine& machine, std::vector<Device> listed, Findings& findings) {
  erase_where(listed, [](const Device& device) { return device.id.processor == device.physical_arch; });
  if (listed.empty()) return;
  Strings names;
  for (const Device& device : listed) add_distinct(names, device.physical_arch);
  findings.push_back(
      warning(Code::override_active,
              "HSA_OVERRIDE_GFX_VERSION=" + in_quotes(variable_text(machine, "HSA_OVERRIDE_GFX_VERSION")) +
                  " makes the runtime treat " + in_words(names) + " as " + listed[0].id.processor,
              "unset it to ask about " + (names.size() == 1 ? "the " + names[0] : "each") + " as it is",
              "HSA_OVERRIDE_GFX_VERSION"));
}

bool is_drivers(const Machine& machine, const LoadedFile& runtime) {
  return is_member(windows_folders(machine).defaults, parent_path(runtime.path));
}

// Windows has no other list of GPUs. Nothing from a PATH is loaded unasked, and an old SDK's runtime would leave out a
// GPU that the program's own drives. Empty if the driver has none.
std::string runtime_to_list_with(const Machine& machine, const GpuUsage& usage) {
  for (const auto& [loaded, runtime] : usage.runtimes) {
    if (loaded && is_drivers(machine, *loaded)) return loaded->path;
  }
  Faults then_the_installs_is_asked;
  return drivers_hip_library({machine, then_the_installs_is_asked}, {});
}

// No file states the version of the display driver's runtime, or of a DLL that was copied.
void ask_for_version(const Options& options, bool will_launch, const LoadedFile& loaded, Runtime& runtime) {
  const Machine& machine = options.machine;
  if (!is_live(machine) || host_os() != Os::windows || options.no_runtime) return;
  if (!will_launch && !is_drivers(machine, loaded)) return;
  runtime.hip = ask_hip_runtime(loaded.path, RuntimeQuestion::version, options.timeout_seconds, nullptr).version;
}

// On Windows, --assume-hip is mostly meant for the display driver's runtime, and a program may bring another.
bool may_be_of(const LoadedFile& runtime, const Version& hip) {
  return runtime.file->is_unseen || os_of(runtime.file->dynamic) != Os::windows ||
         hip_has_library(runtime.path, hip) != Truth::no;
}

// A program that links one major version never loads another, so no answer would hold for the one that is assumed.
void refuse_other_major(const GpuUsage& usage, const Version& assumed) {
  const auto is_other = [&assumed](const auto& used) {
    const auto& [loaded, runtime] = used;
    return loaded && os_of(loaded->file->dynamic) != Os::windows && runtime.hip && runtime.hip->major != assumed.major;
  };
  if (usage.runtimes.empty() || !all_of(usage.runtimes, is_other)) return;
  const auto& [loaded, runtime] = usage.runtimes[0];
  refuse(undecided(Code::hip_link_unmet,
                   "--assume-hip (ROCMPROBE_ASSUME_HIP) is " + to_string(assumed, 2) + ", but the program loads " +
                       loaded->name + ", which is " + describe(Component::hip, *runtime.hip, 2),
                   "leave that out; to ask whether another HIP can load the files, use `rocmprobe audit --for-hip`"));
}

// The masks count the GPUs that the program's own runtime drives, whatever the machine's install is.
std::vector<Device> visible_to(Options options, const GpuUsage& usage, bool will_launch, Findings& surveyed,
                               Findings& own) {
  // The install's runtime may list other GPUs than the one that launches.
  if (will_launch && device_source(options.devices_from).reads_kfd) options.devices_from = "auto";
  if (!usage.runtimes.empty() && usage.runtimes[0].runtime.hip) options.assume_hip = usage.runtimes[0].runtime.hip;
  if (os_of(options.machine) == Os::windows) {
    options.hip_library = runtime_to_list_with(options.machine, usage);
  } else {
    options.no_runtime = options.no_runtime || options.devices_from == "auto";
  }
  const Survey survey(options, scope::devices);
  for (const Finding& finding : survey.findings()) {
    if (finding.code != Code::device_not_drivable) surveyed.push_back(finding);
  }
  if (auto error = no_gpu_error(survey.devices())) {
    const bool can_run_here = is_for_windows(usage.inventory) == (os_of(options.machine) == Os::windows);
    error->fix = (can_run_here ? error->fix + "; or " : "") + "ask about other GPUs, with --on or --devices-from";
    own.push_back(*error);
  }
  return native_devices(survey);
}

// All that is known of the PATHs before any GPU is.
class PathFacts {
 public:
  PathFacts(const Options& options, const RunsQuery& query, bool with_hidden_arguments)
      : files_(options.machine, {query.rules.kernels, with_hidden_arguments}),
        paths_(files_),
        check_(files_, query.rules.ignored),
        tools_{files_, paths_, check_, query.rules.ignored, options.assume_hip},
        starts_(find_starting_points(tools_, query.paths)),
        usage_(gpu_usage_of(files_, starts_, query.rules)) {
    if (options.assume_hip) refuse_other_major(usage_, *options.assume_hip);
    for (auto& [loaded, runtime] : usage_.runtimes) {
      if (!loaded) continue;
      if (options.assume_hip && may_be_of(*loaded, *options.assume_hip)) {
        runtime.hip = options.assume_hip;
        runtime.source = source_assumed;
      } else if (!runtime.hip) {
        ask_for_version(options, query.launch, *loaded, runtime);
      }
    }
  }
  PathFacts(const PathFacts&) = delete;
  PathFacts& operator=(const PathFacts&) = delete;
  ~PathFacts() = default;

  LoadTools& tools() { return tools_; }
  StartingPoints& starts() { return starts_; }
  [[nodiscard]] const GpuUsage& usage() const { return usage_; }

 private:
  InstalledFiles files_;
  LibraryPaths paths_;
  LoadCheck check_;
  LoadTools tools_;
  StartingPoints starts_;
  GpuUsage usage_;
};

// Windows's runtime reads none of HSA's variables.
Options as_the_runtime_reads(Options options, const StartingPoints& starts) {
  if (any_of(starts.all, [](const StartingPoint& start) { return is_for_windows(start.process); }))
    erase_where(options.machine.environment, [](const std::string& entry) { return starts_with(entry, "HSA_"); });
  return options;
}

// For "which GPUs does it run on?", only what concerns those that do best.
Findings findings_of_the_best(const RunsVerdict& verdict) {
  const auto rank = [](const GpuResult& gpu) { return std::pair(gpu.runs, !gpu.has_gaps); };
  std::pair best{Truth::no, false};
  for (const GpuResult& gpu : verdict.gpus) best = std::max(best, rank(gpu));
  std::set<Message> of_best;
  for (const GpuResult& gpu : verdict.gpus) {
    if (rank(gpu) != best || gpu.runs == Truth::no) continue;
    for (const Finding& finding : gpu.runs == Truth::yes ? gpu.warnings : gpu.errors) of_best.insert(finding.message);
  }
  Findings findings = verdict.findings;
  erase_where(findings, [&](const Finding& one) { return !one.archs.empty() && of_best.count(one.message) == 0; });
  if (best.first == Truth::no && exit_status(findings) != Exit::no) {
    findings.push_back(unmet(Code::arch_missing, "it runs on none of the GPUs that rocmprobe knows",
                             "name the one that you need with --on, to see its fix"));
  }
  return findings;
}

}  // namespace

RunsResult run_runs(const Options& given, const RunsQuery& query) {
  const TargetList listed = query.on ? parse_gpus(*query.on) : TargetList{};
  if (query.launch && !ids_of(expand_native(listed, {})).empty()) {
    refuse(malformed(Code::usage, "--launch needs the GPUs of this machine, and --on names GPUs that need not be here",
                     "leave out one of the two; to launch on only some GPUs, set HIP_VISIBLE_DEVICES"));
  }
  auto facts = std::make_unique<PathFacts>(given, query, false);
  const Options options = as_the_runtime_reads(given, facts->starts());
  const GpuUsage& usage = facts->usage();

  Findings surveyed;
  Findings own;
  std::vector<std::vector<Device>> groups;
  const std::vector<Device> of_runtime =
      query.launch ? gpus_only_its_runtime_lists(options, usage) : std::vector<Device>{};
  if (!query.on || has_native(listed))
    groups.push_back(of_runtime.empty() ? visible_to(options, usage, query.launch, surveyed, own) : of_runtime);
  std::vector<Device> named;
  for (const TargetId& id : ids_of(expand_native(listed, {}))) named.push_back(listed_device(options.machine, id));
  for (const Device& device : named) groups.push_back({device});
  warn_of_override(options.machine, named, own);
  // That takes much longer, and few machines need it. Which do is known only once the runtime has been found.
  const auto needs_more = [&usage](const std::vector<Device>& group) {
    return needs_hidden_arguments(group, runtimes_of(usage));
  };
  if (any_of(groups, needs_more)) facts = std::make_unique<PathFacts>(options, query, true);
  RunsVerdict verdict = judge_runs(facts->tools(), facts->starts(), facts->usage(), groups, query.rules.kernels);
  if (query.launch) add_launches(options, facts->starts(), facts->usage(), verdict);
  const bool asks_which = query.on && is_member(words(lower(query.on->text), list_separators), all_targets);
  append(own, asks_which ? findings_of_the_best(verdict) : verdict.findings);
  return {std::move(facts->starts()), std::move(verdict.gpus),
          conclude(options, policy::after_find_package, surveyed, own), listed.size() > most_gpus_in_blocks};
}

}  // namespace rocmprobe
