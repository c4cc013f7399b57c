#include "apps/rocmprobe-cmake/gate_replies.hpp"

#include "build/targets/compiler_gate.hpp"
#include "build/targets/keys.hpp"
#include "host/files.hpp"
#include "machine/install/build_paths.hpp"
#include "machine/install/libraries.hpp"
#include "report/cmake.hpp"

namespace rocmprobe {
namespace {

TargetQuery target_query_of(Call& call) {
  TargetQuery query;
  query.list = call.keyword("LIST");
  query.defaults = call.keyword("DEFAULT");
  query.optional = call.keyword("OPTIONAL");
  query.supported = call.keyword("SUPPORTED");
  query.floors = call.keyword("MIN");
  query.needs = call.keyword("NEEDS");

  query.compile = call.flag("COMPILE");
  query.drop_unsupported = call.flag("DROP_UNSUPPORTED");
  for (const std::string name : user_setting_names) {
    if (const auto value = call.optional(name)) query.cmake_settings.push_back({name, *value, name});
    if (const auto value = call.optional("hidden." + name))
      query.hidden_settings.push_back({name, *value, "the cache's " + name});
    if (const auto value = call.optional("replaced." + name))
      query.hidden_settings.push_back({name, *value, "the " + name + " that you gave"});
    if (const auto value = call.optional("replaced.env." + name))
      query.hidden_settings.push_back({name, *value, "the environment's " + name});
  }
  const std::string inherited_source = call.text("inherited_source");
  if (const auto inherited = call.optional("inherited"))
    query.inherited = {inherited_source, *inherited, "the list of the earlier rocmprobe_targets()"};
  return query;
}

GateSurroundings surroundings_of(Call& call) {
  GateSurroundings around{{},
                          call.text("unread_toolchain_file"),
                          call.text("earlier_compiler"),
                          call.text("stranded"),
                          call.text("given_build_targets")};
  for (const std::string name : user_setting_names) {
    if (const auto value = call.optional("ignored." + name))
      around.ignored.push_back({name, *value, call.text("author." + name)});
  }
  return around;
}

std::string build_path_variables(const BuildPaths& paths) {
  return reply_variable("compiler", paths.compiler) + reply_variable("compiler_folder", paths.compiler_folder) +
         reply_list("flags", paths.flags) + reply_list("prefixes", paths.prefixes) +
         reply_variable("hip_root", paths.hip_root) + reply_variable("hip_dir", paths.hip_package) +
         reply_variable("hip_lang_dir", paths.hip_language_package);
}

// Where find_package() is to take each library that the gate asked about.
std::string needed_package_variables(const Survey& survey, const TargetQuery& query) {
  if (!query.needs) return {};
  LibrarySearch search(survey.machine(), survey.install());
  std::string code;
  Strings names;
  for (const std::string& name : library_names(*query.needs)) {
    const auto library = search.find(name);
    if (!library || library->package.empty()) continue;
    code += reply_variable("package_" + names.emplace_back(name), library->package);
  }
  return code + reply_list("packages", names);
}

}  // namespace

TargetsRequest targets_request(Call& call) {
  return {target_query_of(call), surroundings_of(call),
          compiler_behind(call.text("cxx_compiler"), call.text("cxx_compiler_arguments"))};
}

Reply reply_to_targets(const Options& options, const TargetsRequest& request, const AuditCalls* audit) {
  TargetQuery query = request.query;
  if (query.needs) query.ask_libraries = linked(audit).ask_libraries;
  if (is_hipcc(request.cxx_compiler)) query.cxx_compiler = request.cxx_compiler;
  const auto [survey, gate, findings] = run_project_gate(options, query, request.around);
  const BuildPaths paths = find_build_paths(survey.machine(), survey.install(), survey.toolchain());
  return {render_cmake(target_values(gate), "reply_") + build_path_variables(paths) +
              needed_package_variables(survey, query) +
              reply_list("cxx_flags", is_same_file(request.cxx_compiler, paths.compiler) ? paths.flags : Strings{}) +
              reply_list("droppable", to_strings(gate.droppable)) +
              reply_list("compilers", {paths.compiler, query.cxx_compiler}) +
              reply_variable("strict", options.strict ? "TRUE" : "FALSE"),
          findings, "building for " + join(to_strings(gate.kept), ", ") + " (" + gate.source + ")"};
}

Reply reply_to_project(const Options& options, const Project& project) {
  const auto [changes, findings] = run_project_check(options, project);
  std::string code;
  Strings numbers;
  for (const TargetChange& change : changes) {
    const std::string& n = numbers.emplace_back(std::to_string(numbers.size()));
    code += reply_variable("target_" + n, change.target) + reply_list("narrowed_" + n, change.narrowed) +
            reply_list("flags_" + n, change.flags) + reply_variable("for_cxx_" + n, change.for_cxx ? "TRUE" : "FALSE") +
            reply_list("scripts_" + n, change.scripts);
  }
  return {code + reply_list("changes", numbers), findings, {}};
}

}  // namespace rocmprobe
