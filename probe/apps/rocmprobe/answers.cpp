#include "apps/rocmprobe/answers.hpp"

#include "apps/common/say.hpp"
#include "apps/rocmprobe/progress_line.hpp"
#include "build/targets/keys.hpp"
#include "commands/archs.hpp"
#include "commands/check.hpp"
#include "commands/gpu_test.hpp"
#include "commands/report.hpp"
#include "commands/targets.hpp"
#include "commands/values.hpp"
#include "host/console.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"
#include "report/audit_text.hpp"
#include "report/ci_log.hpp"
#include "report/findings_text.hpp"
#include "report/json.hpp"
#include "report/make.hpp"
#include "report/markdown.hpp"
#include "report/runs_summary.hpp"
#include "report/runs_text.hpp"
#include "report/shell.hpp"
#include "report/text.hpp"

namespace rocmprobe {
namespace {

// An answer is withheld if there is an error, so that no script goes on with half of one.
Answer all_or_nothing(std::string out, Findings findings) {
  return {exit_status(findings) == Exit::yes ? std::move(out) : "", std::move(findings)};
}

std::vector<Component> needed_versions(const std::string& list) {
  constexpr const char* fix = "give rocm, hip, rocm,hip or none";
  std::vector<Component> needed;
  if (lower(trim(list)) == "none") return needed;
  for (const std::string& name : words(lower(list), list_separators)) {
    if (name != "rocm" && name != "hip") refuse(malformed(Code::usage, "--need names " + in_quotes(name), fix));
    needed.push_back(name == "rocm" ? Component::rocm : Component::hip);
  }
  if (needed.empty()) refuse(malformed(Code::usage, "--need is given, but empty", fix));
  return needed;
}

void check_prefix(const std::string& prefix) {
  for (const char c : prefix) {
    if (is_letter(c) || c == '_' || (is_digit(c) && !is_digit(prefix[0]))) continue;
    refuse(malformed(Code::usage, "--prefix is " + in_quotes(prefix) + ", which cannot begin a variable's name",
                     "use letters, digits and _, with no digit first"));
  }
}

void check_not_empty(const std::string& option, const Strings& values) {
  if (!is_member(values, "")) return;
  refuse(malformed(Code::usage, option + " is given, but empty", "check the variable that fills it, or leave it out"));
}

void check_rules(const AuditRules& rules) {
  check_not_empty("--ignore", rules.ignored);
  if (!rules.allowed_kernels.empty() && !rules.kernels)
    refuse(malformed(Code::usage, "--allow-kernel needs --kernels", "add --kernels"));
}

AuditRules with_given_globs(AuditRules rules) {
  for (std::string& glob : rules.ignored) glob = given_path(glob);
  return rules;
}

}  // namespace

Answer answer_report(const Options& options, const Invocation& invocation) {
  const Report report = run_report(options);
  return {invocation.format == "json" ? render_report_json(report)
                                      : inert_text(render_report_text(report, wants_colour(Stream::out))),
          report.findings, true};
}

Answer answer_get(const Options& options, const Invocation& invocation) {
  if (invocation.names.size() != 1) {
    refuse(malformed(Code::usage, "`get` takes one key",
                     "give it, as in `rocmprobe get ROCM_VERSION`; `rocmprobe env` prints them all"));
  }
  const auto [value, findings] = run_get(options, invocation.names[0]);
  const std::string text =
      invocation.separator && value.items ? join(*value.items, *invocation.separator) : flat_text(value);
  return all_or_nothing(text + "\n", findings);
}

Answer answer_env(const Options& options, const Invocation& invocation) {
  const std::vector<Component> needed = needed_versions(invocation.need);
  check_prefix(invocation.prefix);
  const auto [values, findings] = run_env(options, needed);
  return all_or_nothing((invocation.format == "sh" ? render_sh : render_dotenv)(values, invocation.prefix), findings);
}

Answer answer_archs(const Options& /*options*/, const Invocation& invocation) {
  const std::vector<const Arch*> archs = run_archs(invocation.names);
  return {invocation.format == "json" ? render_archs_json(archs) : render_archs_text(archs, wants_colour(Stream::out)),
          {}};
}

Answer answer_libs(const Options& options, const Invocation& invocation) {
  const LibsResult result = run_libs(options, invocation.names);
  if (invocation.format == "json") return {render_libs_json(result), result.findings, true};
  return {inert_text(render_libs_text(result.libraries, wants_colour(Stream::out))), result.findings};
}

Answer answer_targets(const Options& options, const Invocation& invocation) {
  TargetQuery query = invocation.query;
  if (invocation.setting) check_not_empty("--setting", {*invocation.setting});
  query.setting = invocation.setting.value_or("");
  const TargetsResult result = run_targets(options, query);
  const Values values = target_values(result.gate);
  // JSON holds its findings, but whoever reads only the values must still not drop a target in silence.
  if (invocation.format == "json")
    return all_or_nothing(render_values_json(values, result.findings), without_notes(result.findings));
  if (invocation.format == "make") return all_or_nothing(render_make(result.gate), result.findings);
  return all_or_nothing(invocation.format == "text"
                            ? join(to_strings(result.gate.kept), invocation.separator.value_or(";")) + "\n"
                            : (invocation.format == "sh" ? render_sh : render_dotenv)(values, ""),
                        result.findings);
}

Answer answer_check(const Options& options, const Invocation& invocation) {
  const CheckResult result = run_check(options, invocation.check);
  if (invocation.format == "json")
    return {render_check_json(result.requirements, result.findings), result.findings, true};
  if (invocation.format == "markdown")
    return {render_check_markdown(result.requirements, result.findings), result.findings};
  return {inert_text(render_check_text(result.requirements, wants_colour(Stream::out))), result.findings};
}

Answer answer_audit(const Options& options, const Invocation& invocation) {
  AuditQuery query = invocation.audit;
  for (Strings* paths : {&query.paths, &query.baseline}) *paths = given_paths(own_files, *paths);
  query.rules = with_given_globs(query.rules);
  if (query.paths.empty())
    refuse(
        malformed(Code::usage, "`audit` needs a file or a folder", "give it, as in `rocmprobe audit libkernels.so`"));
  if (query.rules.allow_partial && !query.expect && query.baseline.empty())
    refuse(malformed(Code::usage, "--allow-partial needs --expect or --baseline", "say what to expect"));
  check_not_empty("--baseline", query.baseline);
  check_rules(query.rules);
  ProgressLine line;
  Progress progress;
  if (is_terminal(Stream::err) && variable_text(options.machine, "TERM") != "dumb")
    progress = [&line](const std::string& file, std::size_t bytes) { line.advance(file, bytes); };
  const Audit audit = run_audit(options, query, progress);
  const Findings findings = one_for_each_cause(audit.findings);
  if (invocation.format == "json") return {render_audit_json(audit, invocation.sizes), findings, true};
  if (invocation.format == "markdown") return {render_audit_markdown(audit, findings, invocation.sizes), findings};
  return {inert_text(render_audit_text(audit, invocation.sizes, wants_colour(Stream::out))), findings};
}

Answer answer_runs(const Options& options, const Invocation& invocation) {
  if (invocation.runs.paths.empty())
    refuse(malformed(Code::usage, "`runs` needs a program, a library or a folder",
                     "give it, as in `rocmprobe runs .venv`"));
  check_not_empty("a PATH", invocation.runs.paths);
  check_not_empty("--ignore", invocation.runs.rules.ignored);
  RunsQuery query = invocation.runs;
  query.paths = given_paths(options.machine, query.paths);
  query.rules = with_given_globs(query.rules);
  const RunsResult result = run_runs(options, query);
  const Findings findings =
      one_for_each_fix(one_for_each_cause(result.is_summary ? one_for_all_gpus(result.findings) : result.findings));
  if (invocation.format == "json") return {render_runs_json(result), findings, true};
  if (invocation.format == "markdown") return {render_runs_markdown(result, findings), findings};
  return {inert_text(render_runs_text(result, wants_colour(Stream::out))), findings};
}

Answer answer_lease(const Options& options, const Invocation& invocation) {
  const LeaseArguments& given = invocation.lease;
  if (given.command.empty())
    refuse(malformed(Code::usage, "`lease` needs a command, after --",
                     "give it, as in `rocmprobe lease --gpus 2 -- pytest`"));
  const auto fp8 = given.fp8 ? std::optional(GivenText{"--fp8", *given.fp8}) : std::nullopt;
  const GpuJob job{parse_gpu_requirement(given.devices, fp8), parse_gpu_count({"--gpus", given.gpus}), given.command};
  const NotRun result = run_on_gpus(options, job, {say_findings, nullptr});
  Answer answer{"", result.findings};
  // A skip as Automake and Meson read it; and a command that cannot be run, as shells report it.
  if (result.skip_reason) answer.status = 77;
  if (result.start_error) answer.status = result.start_error == std::errc::no_such_file_or_directory ? 127 : 126;
  return answer;
}

}  // namespace rocmprobe
