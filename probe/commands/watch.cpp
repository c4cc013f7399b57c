#include "commands/watch.hpp"

#include <algorithm>

#include "build/project/host_code.hpp"
#include "build/project/watch.hpp"
#include "build/targets/gate.hpp"
#include "commands/policy.hpp"
#include "host/file_search.hpp"
#include "machine/install/layout.hpp"

namespace rocmprobe {
namespace {

bool names_anything(const UserSetting& setting) {
  const Strings names = words(lower(setting.value), list_separators);
  return !is_cmake_false(setting.value) && any_of(names, [](const std::string& name) { return name != "gfx000"; });
}

// The gate is asked about the install and the compilers that the project has chosen, wherever that can be told.
void follow_project(const std::vector<TargetCompiles>& all, Options& options, TargetQuery& query) {
  Faults met_again_by_the_survey;
  const FileSearch files(options.machine, met_again_by_the_survey);
  for (const TargetCompiles& own : all) {
    if (own.compiles.empty()) continue;
    const Properties& variables = own.directory->variables;
    const bool is_language = any_of(own.compiles, [](const Compile& one) { return one.route == Route::language; });
    if (is_language && options.compiler.empty()) {
      options.compiler = property(variables, "CMAKE_HIP_COMPILER");
      set_variable(options.machine, "HIPFLAGS", property(variables, "CMAKE_HIP_FLAGS"));
    }
    if (query.cxx_compiler.empty() && any_of(own.compiles, is_by_cxx))
      query.cxx_compiler = cxx_compiler_of(*own.directory);
    for (const std::string& place : {property(variables, is_language ? "CMAKE_HIP_COMPILER_ROCM_ROOT" : ""),
                                     own.directory->hip_package, property(variables, "HIP_ROOT_DIR")}) {
      const bool is_open = options.root.empty() && !place.empty() && is_live(options.machine);
      if (const Strings installs = is_open ? installs_holding(files, place) : Strings{}; installs.size() == 1)
        options.root = installs[0];
    }
  }
}

}  // namespace

WatchResult run_watch(Options options, std::vector<UserSetting> settings, const Project& project) {
  const std::string named = variable_text(options.machine, "ROCMPROBE_EXPECT");
  const Strings exempt = words(variable_text(options.machine, "ROCMPROBE_EXEMPT"), ";, \t\r\n");
  erase_where(settings, [](const UserSetting& setting) { return !names_anything(setting); });
  const bool is_named = !trim(named).empty();
  if (is_named) settings = {{"ROCMPROBE_EXPECT", named, "ROCMPROBE_EXPECT"}};
  if (settings.empty() && !named.empty()) parse_list_option(named, "ROCMPROBE_EXPECT");  // only spaces: it refuses
  if (settings.empty()) return {};
  const UserSetting expected = settings[0];
  if (!is_named && is_member(words(lower(expected.value), list_separators), all_targets)) {
    return {{},
            {undecided(
                Code::target_undecided,
                "cannot tell what to expect: " + expected.label + " is 'all', and only the project knows what that is",
                "name the architectures in ROCMPROBE_EXPECT")}};
  }
  parse_list_option(expected.value, expected.label);

  std::vector<TargetCompiles> all = compiles_of(project);
  remove_host_compiles(all);
  add_device_links(project, all);
  const auto is_hip = [](const TargetCompiles& own) { return !own.compiles.empty(); };
  const auto count = static_cast<std::size_t>(std::count_if(all.begin(), all.end(), is_hip));
  if (count == 0) {
    return {{},
            {unmet(Code::no_hip_target, "no target compiles HIP, so " + in_quotes(expected.value) + " is not built",
                   "turn on the project's option for HIP or ROCm; if a custom command or an external project "
                   "compiles it, check the built files with `rocmprobe audit`",
                   expected.label)}};
  }

  TargetQuery gate_query;
  gate_query.cmake_settings = settings;
  for (const char* name : user_setting_names) set_variable(options.machine, name, "");
  follow_project(all, options, gate_query);
  const bool builds_native = any_of(all, [](const TargetCompiles& own) {
    return any_of(own.compiles, [](const Compile& compile) { return is_member(compile.archs, native_target); });
  });
  const Survey survey(options,
                      gate_scope(options.machine, gate_query) | (builds_native ? scope::devices : scope::nothing));
  const Gate gate = run_gate(survey, gate_query);
  Findings findings = gate.findings;
  // Another tool's variable may well be the one that this project reads.
  erase_where(findings, [](const Finding& finding) { return finding.code == Code::setting_ignored; });
  append(findings, judge_expectation(all, {gate.kept, expected.label, exempt,
                                           builds_native ? visible_archs(survey.devices()) : Strings{}}));
  findings = conclude(options, policy::own_only, {}, findings);
  if (exit_status(findings) != Exit::yes) return {{}, findings};
  const bool has_exempt =
      any_of(findings, [](const Finding& finding) { return finding.code == Code::expected_not_built; });
  return {(has_exempt ? "each HIP target that is not exempt has " : "each HIP target has ") +
              in_words(to_strings(gate.kept)) + ", as " + expected.label + " asks (" + counted(count, "target") +
              (has_exempt ? " in all)" : ")"),
          findings};
}

}  // namespace rocmprobe
