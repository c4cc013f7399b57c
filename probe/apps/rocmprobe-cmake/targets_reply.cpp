// rocmprobe_targets()
#include "apps/rocmprobe-cmake/commands.hpp"
#include "build/targets/compiler_gate.hpp"
#include "build/targets/keys.hpp"
#include "commands/project.hpp"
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

Reply reply_to_targets(Call& call, const AuditCalls* audit) {
  TargetQuery query = target_query_of(call);
  const GateSurroundings around = surroundings_of(call);
  const std::string cxx_compiler = compiler_behind(call.text("cxx_compiler"), call.text("cxx_compiler_arguments"));
  const Options options = call.finish().options;
  if (auto reply = left_alone(options, call)) return *reply;

  if (query.needs) query.ask_libraries = linked(audit).ask_libraries;
  if (is_hipcc(cxx_compiler)) query.cxx_compiler = cxx_compiler;
  const auto [survey, gate, findings] = run_project_gate(options, query, around);
  const BuildPaths paths = find_build_paths(survey.machine(), survey.install(), survey.toolchain());
  return {render_cmake(target_values(gate), "reply_") + build_path_variables(paths) +
              needed_package_variables(survey, query) +
              reply_list("cxx_flags", is_same_file(cxx_compiler, paths.compiler) ? paths.flags : Strings{}) +
              reply_list("droppable", to_strings(gate.droppable)) +
              reply_list("compilers", {paths.compiler, query.cxx_compiler}) +
              reply_variable("strict", options.strict ? "TRUE" : "FALSE"),
          findings, "building for " + join(to_strings(gate.kept), ", ") + " (" + gate.source + ")"};
}

}  // namespace rocmprobe
