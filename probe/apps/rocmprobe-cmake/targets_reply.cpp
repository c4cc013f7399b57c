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
  query.allow_drop = call.keyword("ALLOW_DROP");
  query.setting = call.text("SETTING");
  const std::string inherited_source = call.text("inherited_source");
  if (const auto inherited = call.optional("inherited"))
    query.inherited = {inherited_source, *inherited, "the list of the earlier rocmprobe_targets()"};
  return query;
}

GateSurroundings surroundings_of(Call& call) {
  return {gate_settings_of(call),
          call.text("unread_toolchain_file"),
          call.text("earlier_compiler"),
          call.flag("RESULT"),
          compiler_behind(call.text("cxx_compiler"), call.text("cxx_compiler_arguments")),
          call.text("cxx_compiler_id"),
          call.text("cxx_includes"),
          call.flag("has_language"),
          call.text("list_file")};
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
  const Options options = call.finish().options;
  if (auto reply = left_alone(options, call)) return *reply;

  if (query.needs) query.ask_libraries = linked(audit).ask_libraries;
  if (builds_gpu_code_as_cxx(around)) query.cxx_compiler = around.cxx_compiler;
  const auto [survey, gate, findings] = run_project_gate(options, query, around);
  if (gate.kept.empty()) return {reply_variable("is_off", "TRUE"), findings};
  const BuildPaths paths = find_build_paths(survey.machine(), survey.install(), survey.toolchain());
  return {render_cmake(target_values(gate), "reply_") + build_path_variables(paths) +
              needed_package_variables(survey, query) +
              reply_list("cxx_flags", is_same_file(around.cxx_compiler, paths.compiler) ? paths.flags : Strings{}) +
              reply_list("droppable", to_strings(gate.droppable)) +
              reply_list("compilers", {paths.compiler, query.cxx_compiler}) +
              reply_variable("strict", options.strict ? "TRUE" : "FALSE"),
          findings, "building for " + join(to_strings(gate.kept), ", ") + " (" + gate.source + ")"};
}

}  // namespace rocmprobe
