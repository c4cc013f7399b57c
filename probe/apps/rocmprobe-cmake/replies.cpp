#include "apps/rocmprobe-cmake/replies.hpp"

#include "apps/rocmprobe-cmake/steps.hpp"
#include "audit/expectation.hpp"
#include "commands/check.hpp"
#include "commands/filter.hpp"
#include "commands/find_package.hpp"
#include "commands/gpu_test.hpp"
#include "commands/targets.hpp"
#include "commands/verify.hpp"
#include "install/build_paths.hpp"
#include "report/cmake.hpp"
#include "report/headers.hpp"
#include "survey/keys.hpp"
#include "targets/keys.hpp"

namespace rocmprobe {
namespace {

std::string find_summary(const Survey& survey) {
  Strings versions;
  for (const ComponentRow& component : component_table) {
    const auto& known = survey.version(component.id).known;
    const bool from_file = known && known->source[0] == '/';
    versions.push_back(known ? describe(component.id, known->version) + (from_file ? "" : " (" + known->source + ")")
                             : component_name(component.id) + " unknown");
  }
  const Devices& devices = survey.devices();
  const std::string& root = survey.install().root;
  return join(versions, ", ") + (root.empty() ? "" : " in " + root) + "; GPUs: " +
         (devices.status == DeviceStatus::ok ? summarise(visible_devices(devices)) : status_name(devices.status));
}

std::string header_variables(const Survey& survey) {
  std::string macros;
  for (const ComponentRow& component : component_table)
    macros += version_macro(component.id, survey.version(component.id).known);
  return reply_variable("version_macros", macros) + reply_variable("fp8_rows", fp8_rows()) +
         reply_variable("fnuz_condition", device_pass_condition(Fp8::fnuz)) +
         reply_variable("ocp_condition", device_pass_condition(Fp8::ocp));
}

Reply reply_to_find(const Options& options, const Call& call) {
  const auto [survey, found, findings] = run_find_package(options, list_argument(call, "required"));
  return {render_cmake(survey_values(survey), "reply_") + reply_variable("components", join(found, ";")) +
              header_variables(survey),
          findings, find_summary(survey)};
}

TargetQuery target_query_of(const Call& call) {
  TargetQuery query;
  query.list = keyword_list(call, "LIST");
  query.defaults = keyword_list(call, "DEFAULT");
  query.optional = keyword_list(call, "OPTIONAL");
  query.supported = keyword_list(call, "SUPPORTED");
  query.floors = keyword_list(call, "MIN");
  query.compile = argument(call, "COMPILE").has_value();
  for (const std::string name : user_setting_names) {
    if (const auto value = argument(call, name)) query.cmake_settings.push_back({name, *value, name});
  }
  if (const auto inherited = argument(call, "inherited")) {
    query.inherited = {argument(call, "inherited_source").value_or(""), *inherited, "the enclosing project's list"};
  }
  return query;
}

std::string build_path_variables(const BuildPaths& paths) {
  return reply_variable("compiler", paths.compiler) + reply_variable("flags", join(paths.flags, ";")) +
         reply_variable("prefixes", join(paths.prefixes, ";")) + reply_variable("hip_root", paths.hip_root) +
         reply_variable("hip_dir", paths.hip_package) + reply_variable("hip_lang_dir", paths.hip_language_package);
}

Reply reply_to_targets(const Options& options, const Call& call) {
  const auto [survey, gate, findings] = run_targets(options, target_query_of(call), policy::after_find_package);
  return {render_cmake(target_values(gate), "reply_") +
              build_path_variables(find_build_paths(survey.machine(), survey.install(), survey.toolchain())),
          findings, "building for " + join(to_strings(gate.kept), ", ") + " (" + gate.source + ")"};
}

Reply reply_to_filter(const Options& options, const Call& call) {
  const FilterQuery query{{"ROCmProbe_TARGET_ARCHS", argument(call, "targets").value_or("")},
                          list_argument(call, "FP8"),
                          argument(call, "WAVE"),
                          keyword_list(call, "ARCHS")};
  const auto [kept, left_out, findings] = run_filter(options, query);
  return {
      reply_variable("kept", join(kept, ";")), findings,
      (kept.empty() ? "empty" : join(kept, ", ")) + (left_out.empty() ? "" : ", leaving out " + in_words(left_out))};
}

Reply reply_to_verify(const Options& options, const Call& call) {
  parse_expected(expected_list(call));  // so that a malformed list does not wait for the link
  const auto skipped = why_not_audited(options, argument(call, "target").value_or(""));
  return {reply_variable("skip", skipped ? "TRUE" : "FALSE"), skipped ? Findings{*skipped} : Findings{}, {}};
}

Reply reply_to_check(const Options& options, const Call& call) {
  CheckQuery query;
  for (const std::string& spec : list_argument(call, "ROCM")) query.rocm.push_back({"ROCM", spec});
  for (const std::string& spec : list_argument(call, "HIP")) query.hip.push_back({"HIP", spec});
  if (const auto archs = keyword_list(call, "DEVICE")) query.devices.push_back(*archs);
  if (const auto fp8 = keyword_list(call, "FP8")) query.fp8.push_back(*fp8);
  const CheckResult result = run_configure_check(options, query, argument(call, "RESULT").has_value());
  return {reply_variable("holds", result.holds ? "TRUE" : "FALSE"), result.findings, {}};
}

Reply reply_to_add_test(const Options& options, const Call& call) {
  return {{}, run_add_test(options, required_gpu(call)), {}};
}

}  // namespace

Reply reply_to(const Call& call) {
  static constexpr std::pair<std::string_view, Reply (*)(const Options&, const Call&)> replies[] = {
      {"find", reply_to_find},     {"targets", reply_to_targets}, {"filter", reply_to_filter},
      {"verify", reply_to_verify}, {"check", reply_to_check},     {"add_test", reply_to_add_test}};
  for (const auto& [name, reply] : replies) {
    if (name == call.command) return reply(options_of(call), call);
  }
  refuse(malformed(Code::usage, "this program serves rocmprobe's CMake modules", "run `rocmprobe --help` instead"));
}

}  // namespace rocmprobe
