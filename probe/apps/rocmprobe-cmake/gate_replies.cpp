#include "apps/rocmprobe-cmake/gate_replies.hpp"

#include "apps/rocmprobe-cmake/library_calls.hpp"
#include "apps/rocmprobe-cmake/project_records.hpp"
#include "build/targets/compiler_gate.hpp"
#include "build/targets/keys.hpp"
#include "commands/project.hpp"
#include "host/files.hpp"
#include "machine/install/build_paths.hpp"
#include "machine/install/libraries.hpp"
#include "report/cmake.hpp"

namespace rocmprobe {
namespace {

std::string cxx_compiler_argument(const Call& call) {
  return compiler_behind(text_argument(call, "cxx_compiler"), text_argument(call, "cxx_compiler_arguments"));
}

TargetQuery target_query_of(const Call& call) {
  TargetQuery query;
  query.list = keyword_list(call, "LIST");
  query.defaults = keyword_list(call, "DEFAULT");
  query.optional = keyword_list(call, "OPTIONAL");
  query.supported = keyword_list(call, "SUPPORTED");
  query.floors = keyword_list(call, "MIN");
  query.needs = keyword_list(call, "NEEDS");
  if (query.needs) query.ask_libraries = linked(linked_library_gate);
  query.compile = has_argument(call, "COMPILE");
  query.drop_unsupported = has_argument(call, "DROP_UNSUPPORTED");
  for (const std::string name : user_setting_names) {
    if (const auto value = argument(call, name)) query.cmake_settings.push_back({name, *value, name});
    if (const auto value = argument(call, "hidden." + name))
      query.hidden_settings.push_back({name, *value, "the cache's " + name});
    if (const auto value = argument(call, "replaced." + name))
      query.hidden_settings.push_back({name, *value, "the " + name + " that you gave"});
    if (const auto value = argument(call, "replaced.env." + name))
      query.hidden_settings.push_back({name, *value, "the environment's " + name});
  }
  if (const auto inherited = argument(call, "inherited")) {
    query.inherited = {text_argument(call, "inherited_source"), *inherited,
                       "the list of the earlier rocmprobe_targets()"};
  }
  if (const std::string compiler = cxx_compiler_argument(call); is_hipcc(compiler)) query.cxx_compiler = compiler;
  return query;
}

GateSurroundings surroundings_of(const Call& call) {
  GateSurroundings around{{},
                          text_argument(call, "unread_toolchain_file"),
                          text_argument(call, "earlier_compiler"),
                          text_argument(call, "stranded"),
                          text_argument(call, "given_build_targets")};
  for (const std::string name : user_setting_names) {
    if (const auto value = argument(call, "ignored." + name))
      around.ignored.push_back({name, *value, text_argument(call, "author." + name)});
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

Reply reply_to_targets(const Options& options, const Call& call) {
  const TargetQuery query = target_query_of(call);
  const auto [survey, gate, findings] = run_project_gate(options, query, surroundings_of(call));
  const BuildPaths paths = find_build_paths(survey.machine(), survey.install(), survey.toolchain());
  return {
      render_cmake(target_values(gate), "reply_") + build_path_variables(paths) +
          needed_package_variables(survey, query) +
          reply_list("cxx_flags", is_same_file(cxx_compiler_argument(call), paths.compiler) ? paths.flags : Strings{}) +
          reply_list("droppable", to_strings(gate.droppable)) +
          reply_list("compilers", {paths.compiler, query.cxx_compiler}) +
          reply_variable("strict", options.strict ? "TRUE" : "FALSE"),
      findings, "building for " + join(to_strings(gate.kept), ", ") + " (" + gate.source + ")"};
}

Reply reply_to_project(const Options& options, const Call& call) {
  const auto [changes, findings] = run_project_check(options, project_of(call));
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
