#include "apps/rocmprobe-cmake/replies.hpp"

#include "apps/rocmprobe-cmake/gate_replies.hpp"
#include "apps/rocmprobe-cmake/library_calls.hpp"
#include "apps/rocmprobe-cmake/test_step.hpp"
#include "commands/check.hpp"
#include "commands/filter.hpp"
#include "commands/find_package.hpp"
#include "commands/gpu_test.hpp"
#include "commands/project.hpp"
#include "commands/verify.hpp"
#include "host/path.hpp"
#include "machine/install/build_paths.hpp"
#include "machine/install/upgrades.hpp"
#include "machine/keys.hpp"
#include "report/cmake.hpp"
#include "report/headers.hpp"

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

std::string version_macros(const Survey& survey) {
  std::string macros;
  for (const ComponentRow& component : component_table)
    macros += version_macro(component.id, survey.version(component.id).known);
  return macros;
}

std::string header_variables(const Survey& survey) {
  return reply_variable("version_macros", version_macros(survey)) + reply_variable("fp8_rows", fp8_rows()) +
         reply_variable("fnuz_condition", device_pass_condition(Fp8::fnuz)) +
         reply_variable("ocp_condition", device_pass_condition(Fp8::ocp)) + reply_variable("arch_rows", arch_rows()) +
         reply_variable("device_pass_names", device_pass_names());
}

// The arguments that name the install in later calls, and in the steps of the build.
std::string install_variables(const Machine& machine, const Install& install) {
  if (install.root.empty()) return {};
  const Strings places = install_places(machine, install);
  return reply_list("install", {encode_argument("install", join(install_parts(install), path_list_separator)),
                                encode_argument("install_sysroot", machine.sysroot),
                                encode_argument("places", join(places, path_list_separator)),
                                encode_argument("versions", stated_versions(machine, places))}) +
         reply_list("watched", paths_to_watch(machine, install));
}

// For the Nth library, reply_library_N_KEY, where that is known.
std::string library_variables(const std::vector<LibraryReport>& libraries) {
  std::string code;
  for (std::size_t i = 0; i < libraries.size(); ++i) {
    const auto& installed = libraries[i].installed;
    if (!installed || libraries[i].error) continue;
    const std::string prefix = "library_" + std::to_string(i) + "_";
    if (const auto& version = installed->version) {
      const std::string text = to_string(version->version, version->parts);
      code += reply_variable(prefix + "VERSION", text) + reply_list(prefix + "VERSION_ARR", split(text, '.'));
    }
    if (!installed->library.empty()) code += reply_variable(prefix + "LIBRARY", installed->library);
    if (!installed->include_dir.empty()) code += reply_variable(prefix + "INCLUDE_DIR", installed->include_dir);
    if (libraries[i].served == Served::listed) code += reply_list(prefix + "ARCHS", libraries[i].archs);
  }
  return code;
}

Reply reply_to_find(const Options& options, const Call& call) {
  PackageQuery query{list_argument(call, "required"), list_argument(call, "libraries"), nullptr,
                     text_argument(call, "header_versions")};
  if (!query.libraries.empty()) query.describe = linked(linked_library_reader);
  const auto [survey, found, findings, libraries] = run_find_package(options, query);
  return {render_cmake(survey_values(survey), "reply_") + reply_list("components", found) +
              library_variables(libraries) + header_variables(survey) +
              reply_variable("header_versions", header_versions(survey)) +
              install_variables(survey.machine(), survey.install()),
          findings, find_summary(survey)};
}

Reply reply_to_filter(const Options& options, const Call& call) {
  const FilterQuery query{{"ROCmProbe_TARGET_ARCHS", text_argument(call, "targets")},
                          list_argument(call, "FP8"),
                          list_argument(call, "MATRIX"),
                          argument(call, "WAVE"),
                          keyword_list(call, "ARCHS"),
                          list_argument(call, "TARGETS")};
  const auto [kept, left_out, findings] = run_filter(options, query);
  return {
      reply_list("kept", kept), findings,
      (kept.empty() ? "empty" : join(kept, ", ")) + (left_out.empty() ? "" : ", leaving out " + in_words(left_out))};
}

Reply reply_to_verify(const Options& options, const Call& call) {
  const auto expected = keyword_list(call, "EXPECT");
  if (!expected) {
    refuse(malformed(Code::usage, "rocmprobe_verify: there is nothing to expect",
                     "call rocmprobe_targets() first, or give EXPECT"));
  }
  parse_expected(*expected);  // so that a malformed list does not wait for the link
  // One reply serves every target, so the module puts the name before this note.
  const auto skipped = why_not_audited(options, "");
  return {reply_variable("is_off", skipped ? "TRUE" : ""), skipped ? Findings{*skipped} : Findings{}, {}};
}

Reply reply_to_check(const Options& options, const Call& call) {
  CheckQuery query;
  for (const std::string& spec : list_argument(call, "ROCM")) query.rocm.push_back({"ROCM", spec});
  for (const std::string& spec : list_argument(call, "HIP")) query.hip.push_back({"HIP", spec});
  if (const auto archs = keyword_list(call, "DEVICE")) query.devices.push_back(*archs);
  if (const auto fp8 = keyword_list(call, "FP8")) query.fp8.push_back(*fp8);
  const CheckResult result = run_configure_check(options, query, has_argument(call, "RESULT"));
  return {reply_variable("holds", result.holds ? "TRUE" : "FALSE"), result.findings, {}};
}

Reply reply_to_add_test(const Options& options, const Call& call) {
  return {{}, run_add_test(options, gpu_job_of(call).wanted), {}};
}

Reply reply_to_export(const Options& options, const Call& /*call*/) {
  const Survey survey(options, need::toolchain);
  return {reply_variable("compiler_folder", compiler_folder(survey.machine(), survey.toolchain())), {}, {}};
}

// For a mistake in a function's arguments that only CMake can see.
Reply reply_to_refuse(const Options& /*options*/, const Call& call) {
  refuse(malformed(Code::usage, text_argument(call, "message"), text_argument(call, "fix")));
}

struct Responder {
  std::string_view command;
  Reply (*reply)(const Options& options, const Call& call);
  bool is_only_for_amd;
};

constexpr Responder responders[] = {
    {"find", reply_to_find, false},     {"targets", reply_to_targets, true},  {"filter", reply_to_filter, true},
    {"verify", reply_to_verify, true},  {"check", reply_to_check, false},     {"add_test", reply_to_add_test, true},
    {"export", reply_to_export, false}, {"project", reply_to_project, false}, {"refuse", reply_to_refuse, false}};

Reply reply_to(const Call& call, RunLog& runs) {
  if (text_argument(call, "protocol") != protocol_version) {
    refuse(malformed(Code::usage, "this program serves only the CMake modules that it was installed with",
                     "install rocmprobe again as a whole; by hand, run `rocmprobe --help` instead"));
  }
  Options options = options_of(call);
  options.runs = &runs;
  for (const Responder& responder : responders) {
    if (responder.command != call.command) continue;
    const auto left_alone =
        responder.is_only_for_amd ? why_left_alone(options, "rocmprobe_" + call.command + "()") : std::nullopt;
    return left_alone ? Reply{reply_variable("left_alone", "TRUE"), {*left_alone}, {}} : responder.reply(options, call);
  }
  refuse(malformed(Code::usage, in_quotes(call.command) + " is no command of this helper",
                   "install rocmprobe again as a whole"));
}

}  // namespace

std::string answer(const Call& call) {
  RunLog runs = run_log_of(call);
  Reply reply;
  reply.findings = findings_or_failure([&] { return (reply = reply_to(call, runs)).findings; });
  reply.code += reply_list("runs", run_log_arguments(runs));
  if (!has_argument(call, "optional")) return render_reply(reply, reply.findings);

  // Without REQUIRED, CMake shows the errors of find_package as a warning. Under QUIET it does not, so we do.
  const bool is_quiet = has_argument(call, "quiet");
  Findings warnings;
  for (const Finding& finding : reply.findings) {
    if (finding.level != Level::error || (is_quiet && is_absence(finding))) continue;
    warnings.push_back(at_level(finding, Level::warning));
  }
  Findings annotated = warnings;
  for (const Finding& finding : reply.findings) {
    if (finding.level == Level::warning) annotated.push_back(finding);
  }
  if (is_quiet) append(reply.findings, warnings);
  return render_reply(reply, annotated);
}

}  // namespace rocmprobe
