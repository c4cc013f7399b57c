#include "build/targets/compiler_gate.hpp"

#include "build/targets/compiler_errors.hpp"
#include "core/arch.hpp"
#include "core/decode.hpp"
#include "host/cleanup.hpp"
#include "host/fault.hpp"
#include "host/path.hpp"
#include "host/process.hpp"

namespace rocmprobe {
namespace {

constexpr const char* compiler_fix = "use the compiler of a ROCm that has it: set ROCM_PATH, or HIPCXX";

std::string library_fix(Os os) {
  return "install " + row_of(os).device_libraries +
         " from a ROCm that has it, and set HIP_DEVICE_LIB_PATH if they lie elsewhere";
}

// The maths call draws in the device libraries, whose bitcode may be too new for the compiler.
constexpr const char* kernel_with_headers =
    "#include <hip/hip_runtime.h>\n__global__ void probe(float* p) { p[threadIdx.x] = sinf(*p); }\n";
constexpr const char* bare_kernel = "__attribute__((global)) void probe(float* p) { *p = 1; }\n";

// The processors that the back end has. The driver also accepts names that the back end has dropped.
std::optional<Strings> ask_processors(const Survey& survey, const std::string& compiler, Outcome& outcome) {
  Strings command{compiler, "-nogpulib", "--print-supported-cpus"};
  // hipcc always compiles HIP, whose host cannot be a GPU. Without an architecture, it goes looking for GPUs.
  for (const std::string& flag :
       words(is_hipcc(compiler) ? "--offload-arch=gfx900 --cuda-host-only -Xclang -triple -Xclang amdgcn-amd-amdhsa"
                                : "--target=amdgcn-amd-amdhsa"))
    command.push_back(flag);
  const TempFolder folder;
  outcome = run_job({command, folder.path()}, survey.options().timeout_seconds);
  Strings processors;
  for (const std::string& word : words(plain_text(outcome.out + "\n" + outcome.err))) {
    if (is_processor_name(word)) processors.push_back(word);
  }
  const bool has_no_back_end =
      contains(outcome.err, "No available targets") || contains(outcome.err, "unable to get target");
  if (has_no_back_end || (succeeded(outcome) && !processors.empty())) return processors;
  return std::nullopt;
}

MaybeObstacle library_obstacle(const Survey& survey, const std::string& processor) {
  const Toolchain& toolchain = survey.toolchain();
  Faults faults;
  const std::string missing = missing_device_library({survey.machine(), faults}, toolchain, processor);
  if (!faults.empty()) return Obstacle{describe(faults[0]), fault_fix(faults[0]), {}, false};
  if (missing.empty()) return std::nullopt;
  return Obstacle{"its device library, " + missing + ", is missing", library_fix(os_of(survey.machine())),
                  toolchain.device_libraries};
}

// `-###` checks features and finds the device libraries; it can print an error and still exit 0.
MaybeObstacle judge_run(const Toolchain& toolchain, const Outcome& outcome, bool compiled, const std::string& gcc) {
  const std::string& compiler = toolchain.compiler;
  if (outcome.ending != Ending::exited) return compiler_broke(compiler, outcome);
  if (outcome.status == 0 && !contains(outcome.err, "error: ")) return std::nullopt;
  // Only clang's own diagnosis says that a target cannot be built.
  const Diagnosis error = diagnose(outcome);
  if (error.words.empty() || error.trouble != Trouble::none) return compiler_broke(compiler, outcome, "failed", gcc);
  if (const std::string& folder = toolchain.device_libraries; contains(error.words, "device library")) {
    const Found<FileStatus> status = look_at({}, folder);
    if (folder.empty() || !status.error())
      return Obstacle{"clang says " + quoted_words(error), library_fix(host_os()), compiler};
    return Obstacle{"the folder of the device libraries, " + folder + ", " + status.why_not(folder),
                    "correct HIP_DEVICE_LIB_PATH, DEVICE_LIB_PATH, or --rocm-device-lib-path in the HIP flags",
                    compiler};
  }
  if (!compiled) return Obstacle{"clang rejects it: " + quoted_words(error), compiler_fix, compiler};
  return Obstacle{"clang fails on a test kernel: " + quoted_words(error),
                  "take the compiler, HIP's headers and the device libraries from one ROCm, and check the HIP flags",
                  compiler};
}

// Much of a test compile goes to parts of the C++ library that clang includes unasked, and that are the same on every
// GPU. So only the first job reads them, and the others find their include guards set. Such a shortened compile counts
// only where both it and the first have passed; any other is done again in full.
std::vector<Outcome> run_compiles(const std::vector<Job>& jobs, double timeout_seconds) {
  std::vector<Job> shortened = jobs;
  for (std::size_t i = 1; i < shortened.size(); ++i) {
    Strings& command = shortened[i].command;
    command.insert(command.end(), {"-D__CLANG_CUDA_WRAPPERS_COMPLEX", "-D_GLIBCXX_BITS_SPECFUN_H"});
  }
  std::vector<Outcome> outcomes = run_jobs(shortened, timeout_seconds);
  std::vector<std::size_t> repeated;
  std::vector<Job> again;
  for (std::size_t i = 1; i < jobs.size(); ++i) {
    const bool confirmed = succeeded(outcomes[0]) && succeeded(outcomes[i]);
    if (confirmed || outcomes[i].ending != Ending::exited) continue;  // a hang is not waited for twice
    repeated.push_back(i);
    again.push_back(jobs[i]);
  }
  const std::vector<Outcome> in_full = run_jobs(again, timeout_seconds);
  for (std::size_t n = 0; n < repeated.size(); ++n) outcomes[repeated[n]] = in_full[n];
  return outcomes;
}

void ask_driver(const Survey& survey, const TargetQuery& query, const TargetIds& ids,
                std::vector<MaybeObstacle>& obstacles) {
  const Toolchain& toolchain = survey.toolchain();
  const bool live = is_live(survey.machine());
  const bool libraries_judged =
      !live || !look_at({}, join_path(toolchain.device_libraries, "oclc_isa_version_900.bc")).error();
  std::vector<std::size_t> asked;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const bool list_decides = !names_feature(ids[i]) && ids[i].processor != spirv_target && libraries_judged;
    if (!obstacles[i] && (query.compile || !list_decides)) asked.push_back(i);
  }
  if (asked.empty()) return;

  const TempFolder folder;
  const bool with_headers = live && query.compile;
  Strings command = live ? toolchain_flags(toolchain) : Strings{};
  command.insert(command.begin(), toolchain.compiler);
  for (const std::string& flag : user_flags(survey.machine())) {
    if (!starts_with(flag, "--offload-arch")) command.push_back(flag);
  }
  Job verbose{command, folder.path()};
  verbose.command.emplace_back("-v");
  if (!query.compile) command.emplace_back("-###");
  if (!with_headers) command.emplace_back("-nogpuinc");
  if (!live) command.emplace_back("-nogpulib");
  const std::string kernel = folder.write("probe.hip", with_headers ? kernel_with_headers : bare_kernel);
  std::vector<Job> jobs;
  for (const std::size_t i : asked) {
    Strings& own = jobs.emplace_back(Job{command, folder.path()}).command;
    own.insert(own.end(), {"-w", "--cuda-device-only", "--offload-arch=" + to_string(ids[i]), "-c", "-x", "hip", kernel,
                           "-o", join_path(folder.path(), std::to_string(i) + ".o")});
  }
  const std::vector<Outcome> outcomes =
      (with_headers ? run_compiles : run_jobs)(jobs, survey.options().timeout_seconds);
  const std::string gcc = diagnose(outcomes[0]).trouble == Trouble::no_cxx_headers
                              ? selected_gcc(run_job(verbose, survey.options().timeout_seconds))
                              : "";
  for (std::size_t n = 0; n < asked.size(); ++n)
    obstacles[asked[n]] = judge_run(toolchain, outcomes[n], query.compile, gcc);
}

std::vector<MaybeObstacle> without_compiler(const Survey& survey, const TargetQuery& query, const TargetIds& ids,
                                            Findings& findings) {
  const Toolchain& toolchain = survey.toolchain();
  const std::string why = toolchain.declined           ? "--compiler is none"
                          : toolchain.compiler.empty() ? "no HIP compiler was found"
                                                       : "the compiler lies in a sysroot, where nothing is run";
  const std::string fix =
      toolchain.declined ? "to have them confirmed, leave that out"
      : is_live(survey.machine())
          ? "install ROCm's clang++, or name it with --compiler (CMAKE_HIP_COMPILER)"
          : "to have them confirmed, name a clang++ of this machine with --compiler (CMAKE_HIP_COMPILER)";
  findings.push_back(note(Code::compiler_not_asked, why + ", so no compiler confirmed the targets", fix));
  std::vector<MaybeObstacle> obstacles;
  for (const TargetId& id : ids) {
    MaybeObstacle& obstacle =
        obstacles.emplace_back(toolchain.declined ? std::nullopt : library_obstacle(survey, id.processor));
    if (obstacle) continue;
    if (query.compile) obstacle = Obstacle{"a real compile is asked for, and " + why, fix, {}, false};
    if (find_arch(id.processor) == nullptr)
      obstacle = Obstacle{"it is not in rocmprobe's table, and " + why, fix, {}, false};
  }
  return obstacles;
}

}  // namespace

std::vector<MaybeObstacle> compiler_obstacles(const Survey& survey, const TargetQuery& query, const TargetIds& ids,
                                              Findings& findings) {
  if (ids.empty()) return {};
  const Toolchain& toolchain = survey.toolchain();
  if (toolchain.compiler.empty() || !toolchain.runnable) return without_compiler(survey, query, ids, findings);

  Outcome listing;
  const auto processors = ask_processors(survey, toolchain.compiler, listing);
  std::vector<MaybeObstacle> obstacles;
  for (const TargetId& id : ids) {
    if (!processors) {
      obstacles.emplace_back(compiler_broke(toolchain.compiler, listing, "lists no AMD GPU"));
    } else if (id.processor != spirv_target && !is_member(*processors, id.processor)) {
      obstacles.emplace_back(Obstacle{"this clang does not know it", compiler_fix, toolchain.compiler});
    } else {
      obstacles.push_back(library_obstacle(survey, id.processor));
    }
  }
  ask_driver(survey, query, ids, obstacles);
  return obstacles;
}

std::vector<MaybeObstacle> cxx_compiler_obstacles(const Survey& survey, const std::string& compiler,
                                                  const TargetIds& ids, Findings& findings) {
  Options options = survey.options();
  options.compiler = compiler;
  options.install_parts = install_parts(survey.install());
  TargetIds processors;  // features are the same to every clang
  for (const TargetId& id : ids) processors.push_back({id.processor});
  std::vector<MaybeObstacle> obstacles =
      compiler_obstacles(Survey(options, scope::toolchain), {}, processors, findings);
  for (MaybeObstacle& obstacle : obstacles) {
    if (!obstacle) continue;
    if (!obstacle->certain) {
      // CMake has seen this compiler work, so it is a wrapper that does not pass on our question.
      add_once(findings,
               note(Code::compiler_not_asked, "the C++ compiler did not confirm the targets: " + obstacle->reason,
                    "nothing, unless the build fails for an architecture", compiler));
      obstacle.reset();
      continue;
    }
    obstacle->reason = "the C++ compiler builds this GPU code, and " + obstacle->reason;
    obstacle->fix = "set CMAKE_CXX_COMPILER, in a new build folder, to the clang++ of a ROCm that has it";
  }
  return obstacles;
}

std::string compiler_behind(const std::string& command, const std::string& arguments) {
  const Strings rest = command_words(arguments);
  const std::string& compiler = rest.empty() || starts_with(rest[0], "-") ? command : rest[0];
  const Machine machine = this_machine();
  Faults met_when_it_is_run;
  return locate_program({machine, met_when_it_is_run}, compiler).value_or(compiler);
}

bool is_hipcc(const std::string& compiler) { return contains(file_name(compiler), "hipcc"); }

}  // namespace rocmprobe
