#include "commands/project.hpp"

#include "build/project/differences.hpp"
#include "build/project/directories.hpp"
#include "commands/one_install.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

Finding ignored_note(const IgnoredSetting& setting) {
  const std::string reason = setting.writer == Writer::cmake        ? "is CMake's own guess"
                             : setting.writer == Writer::hip_config ? "is hip-config's own guess"
                                                                    : "was cached after rocmprobe_targets()";
  return note(Code::setting_ignored, setting.name + "=" + setting.value + " " + reason + ", and is ignored",
              "give -D" + setting.name + " if you mean it");
}

Finding unread_toolchain(const std::string& file, const TargetQuery& query) {
  const std::string message = "rocmprobe_targets() comes before project(), which reads the toolchain file, so ";
  const std::string fix = "give your settings with -D, or change the project to call it after project()";
  const Found<std::string> content = read_text({}, file);
  if (content.error() && content.error() != std::errc::no_such_file_or_directory)  // project() reports that
    return warning(Code::setting_ignored, message + "nothing that it sets counts; it " + content.why_not(file), fix,
                   file);
  for (const std::string& line : words(content.or_absent().value_or(""), "\n")) {
    const std::string_view code = trim(std::string_view(line).substr(0, line.find('#')));
    for (const char* name : user_setting_names) {
      if (contains(code, name) || contains(code, setting_to_advise(query)))
        return warning(Code::setting_ignored, message + "it has not seen " + std::string(code), fix, file);
    }
  }
  return note(Code::setting_ignored, message + "nothing that it sets counts", fix, file);
}

// Nothing if the gate has something to build, or cannot tell. Otherwise, what RESULT's FALSE says.
std::optional<Findings> nothing_to_build(const Survey& survey, const TargetQuery& query, const Gate& gate) {
  const Install& install = survey.install();
  if (install.root.empty() && !install.failure && install.findings.empty() && !survey.stack_version()) {
    const auto is_source = [&gate](const char* name) { return gate.source == name; };
    const bool is_asked_for = gate.source == query.setting || any_of(user_setting_names, is_source);
    return Findings{(is_asked_for ? warning : note)(
        Code::no_targets,
        "no ROCm is installed, so no GPU code is built" + (is_asked_for ? ", in spite of " + gate.source : ""),
        "set ROCM_PATH, if there is one", {})};
  }
  if (gate.source != native_target || !is_known(survey.devices().status) || survey.devices().status == DeviceStatus::ok)
    return std::nullopt;
  return Findings{note(Code::no_targets,
                       "no GPU code is built: no architecture is asked for, and " + why_none(survey.devices()).message,
                       "set " + setting_to_advise(query) + " to build some")};
}

}  // namespace

bool builds_gpu_code_as_cxx(const GateSurroundings& around) {
  if (compiles_cxx_as_hip(around.cxx_compiler, around.cxx_includes)) return true;
  if (around.cxx_compiler_id != "Clang" || around.has_language) return false;
  const ListCommands commands = read_list_file(around.list_file);
  return has_command(commands, "target_link_libraries", "hip::device") && none_of(commands, enables_hip);
}

TargetsResult run_project_gate(const Options& options, TargetQuery query, const GateSurroundings& around) {
  const GateSettings& settings = around.settings;
  if (!settings.stale_entry.empty()) {
    refuse(undecided(Code::setting_ignored,
                     "the last configure failed and left " + settings.stale_entry +
                         " in the cache, which may have kept the project or a -C script from setting it",
                     "configure again, with the same options: the entry is now removed"));
  }
  if (!settings.unsure_entry.empty()) {
    refuse(undecided(Code::setting_ignored,
                     "an earlier configure left " + settings.unsure_entry +
                         " in the cache, which may have changed what the project set",
                     "configure again, or build again: the entry is now removed"));
  }
  query.cmake_settings = settings.used;
  query.hidden_settings = settings.hidden;
  // The targets under this gate are linked into those of the enclosing one.
  if (query.inherited && !settings.used.empty() && settings.used[0].name == query.setting)
    query.hidden_settings.push_back(*query.inherited);
  Findings own = keep_install(options);
  for (const IgnoredSetting& setting : settings.ignored) own.push_back(ignored_note(setting));
  if (!around.unread_toolchain_file.empty()) own.push_back(unread_toolchain(around.unread_toolchain_file, query));

  Survey survey(options, gate_scope(options.machine, query));
  Gate gate = run_gate(survey, query);
  if (const auto reason = around.has_result ? nothing_to_build(survey, query, gate) : std::nullopt) {
    append(own, *reason);
    return {std::move(survey), {}, conclude(options, policy::own_only, {}, own)};
  }
  append(own, gate.findings);
  if (!missing_from(to_strings(gate.kept), words(settings.given_build_targets, list_separators)).empty()) {
    own.push_back(warning(
        Code::setting_ignored,
        "GPU_BUILD_TARGETS=" + settings.given_build_targets + " is ignored: the gate sets that variable for hip-config",
        "give -D" + setting_to_advise(query) + " instead"));
  }
  const Toolchain& toolchain = survey.toolchain();
  // CMake keeps the HIP compiler that a build tree began with, so a gate on another one would judge the wrong one.
  if (toolchain.runnable && !toolchain.compiler.empty() &&
      !is_member({"", toolchain.compiler}, around.earlier_compiler)) {
    own.push_back(unmet(Code::compiler_changed,
                        "this build tree compiles HIP with " + around.earlier_compiler +
                            ", but the probed install now has " + toolchain.compiler,
                        "delete CMakeCache.txt, or use a new build folder"));
  }
  Findings findings = conclude(options, policy::after_find_package, survey.findings(gate.depends_on), own);
  return {std::move(survey), std::move(gate), std::move(findings)};
}

std::optional<Finding> why_left_alone(const Options& options, const std::string& function) {
  const std::string of_cmake = variable_text(options.machine, "CMAKE_HIP_PLATFORM");
  const std::string platform = other_platform(of_cmake, variable_text(options.machine, "HIP_PLATFORM"));
  if (platform.empty()) return std::nullopt;
  return note(
      Code::platform_not_amd, "the HIP platform is " + platform + ", so " + function + " changes nothing",
      std::string("for AMD GPUs, set ") + (of_cmake.empty() ? "HIP_PLATFORM" : "CMAKE_HIP_PLATFORM") + " to amd");
}

ProjectVerdict run_project_check(const Options& options, const Project& project) {
  ProjectVerdict verdict = judge_project(Survey(options, scope::install), project);
  verdict.findings = conclude(options, policy::own_only, {}, verdict.findings);
  return verdict;
}

}  // namespace rocmprobe
