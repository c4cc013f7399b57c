// rocmprobe_targets()
#include "apps/rocmprobe-cmake/replies.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "install/sources.hpp"
#include "report/cmake.hpp"

namespace rocmprobe {
namespace {

TargetQuery query_of(const Call& call) {
  TargetQuery query;
  query.list = keyword_list(call, "LIST");
  query.defaults = keyword_list(call, "DEFAULT");
  query.optional = keyword_list(call, "OPTIONAL");
  query.supported = keyword_list(call, "SUPPORTED");
  query.floors = keyword_list(call, "MIN");
  query.compile = argument(call, "COMPILE").has_value();
  for (const std::string name : builder_setting_names) {
    if (const auto value = argument(call, name)) query.cmake_settings.push_back({name, *value, name});
  }
  if (const auto inherited = argument(call, "inherited")) {
    query.inherited = {argument(call, "inherited_source").value_or(""), *inherited, "the enclosing project's list"};
  }
  return query;
}

std::string package_folder(Survey& survey, const std::string& package) {
  for (const std::string& part : install_parts(survey.install())) {
    for (const std::string& libraries : library_folders(survey.machine(), part)) {
      std::string folder = join_path(libraries, "cmake/" + package);
      if (exists(survey.machine(), join_path(folder, package + "-config.cmake"))) return folder;
    }
  }
  return {};
}

// What points enable_language(HIP) and find_package(hip) at the install. Nothing in a sysroot may be used so.
std::string toolchain_variables(Survey& survey) {
  const bool live = is_live(survey.machine());
  const Toolchain& toolchain = survey.toolchain();
  Strings prefixes;
  for (const std::string& part : install_parts(survey.install())) {
    if (live && part != "/usr") prefixes.push_back(part);
  }
  return reply_variable("compiler", toolchain.runnable ? toolchain.compiler : "") +
         reply_variable("flags", join(toolchain_flags(survey.machine(), toolchain), ";")) +
         reply_variable("prefixes", join(prefixes, ";")) + reply_variable("hip_root", live ? toolchain.hip_root : "") +
         reply_variable("hip_dir", live ? package_folder(survey, "hip") : "") +
         reply_variable("hip_lang_dir", live ? package_folder(survey, "hip-lang") : "");
}

}  // namespace

Reply reply_to_targets(Survey& survey, const Call& call) {
  const Gate gate = run_gate(survey, query_of(call));
  Reply reply{render_cmake(target_values(gate), "reply_") + toolchain_variables(survey), {}, {}};
  for (const Finding& finding : gate.findings) {
    const bool find_package_said_it = finding.level == Level::warning && is_about_install(finding.code);
    if (!find_package_said_it) reply.findings.push_back(finding);
  }
  reply.summary = "building for " + join(to_strings(gate.kept), ", ") + " (" + gate.source + ")";
  return reply;
}

}  // namespace rocmprobe
