// The table of the commands that reply during a configure, and those that need no file of their own.
#include "apps/common/say.hpp"
#include "apps/rocmprobe-cmake/commands.hpp"
#include "commands/check.hpp"
#include "commands/filter.hpp"
#include "commands/project.hpp"
#include "commands/verify.hpp"
#include "machine/install/build_paths.hpp"

namespace rocmprobe {
namespace {

Reply reply_to_filter(Call& call, const AuditCalls* /*audit*/) {
  const FilterQuery query{{"ROCmProbe_TARGET_ARCHS", call.text("targets")},
                          call.list("FP8"),
                          call.list("MATRIX"),
                          call.optional("WAVE"),
                          call.keyword("ARCHS"),
                          call.list("TARGETS")};
  const Options options = call.finish().options;
  if (auto reply = left_alone(options, call)) return *reply;
  const auto [kept, left_out, findings] = run_filter(options, query);
  return {
      reply_list("kept", kept), findings,
      (kept.empty() ? "empty" : join(kept, ", ")) + (left_out.empty() ? "" : ", leaving out " + in_words(left_out))};
}

Reply reply_to_verify(Call& call, const AuditCalls* /*audit*/) {
  const std::optional<GivenText> expected = call.keyword("EXPECT");
  const Options options = call.finish().options;
  if (auto reply = left_alone(options, call)) return *reply;
  if (!expected) {
    refuse(malformed(Code::usage, "rocmprobe_verify: there is nothing to expect",
                     "call rocmprobe_targets() first, or give EXPECT"));
  }
  parse_expected(*expected);  // so that a malformed list does not wait for the link
  // One reply serves every target, so the module puts the name before this note.
  const auto skipped = why_not_audited(options, "");
  return {reply_variable("is_off", skipped ? "TRUE" : ""), skipped ? Findings{*skipped} : Findings{}};
}

Reply reply_to_check(Call& call, const AuditCalls* audit) {
  CheckQuery query;
  for (const std::string& spec : call.list("ROCM")) query.rocm.push_back({"ROCM", spec});
  for (const std::string& spec : call.list("HIP")) query.hip.push_back({"HIP", spec});
  if (const auto archs = call.keyword("DEVICE")) query.devices.push_back(*archs);
  if (const auto fp8 = call.keyword("FP8")) query.fp8.push_back(*fp8);
  if (call.flag("LAUNCH")) query.launch = linked(audit).require_launches;
  const bool returns_result = call.flag("RESULT");
  const CheckResult result = run_configure_check(call.finish().options, query, returns_result);
  return {reply_variable("holds", result.holds ? "TRUE" : "FALSE"), result.findings};
}

Reply reply_to_export(Call& call, const AuditCalls* /*audit*/) {
  const Survey survey(call.finish().options, scope::toolchain);
  return {reply_variable("compiler_folder", compiler_folder(survey.machine(), survey.toolchain())), {}};
}

// For a mistake in a function's arguments that only CMake can see.
Reply reply_to_refuse(Call& call, const AuditCalls* /*audit*/) {
  const Finding mistake = malformed(Code::usage, call.text("message"), call.text("fix"));
  call.finish();
  refuse(mistake);
}

constexpr std::pair<std::string_view, Reply (*)(Call&, const AuditCalls*)> responders[] = {
    {"settings", reply_to_settings}, {"watch", reply_to_watch},     {"find", reply_to_find},
    {"targets", reply_to_targets},   {"project", reply_to_project}, {"filter", reply_to_filter},
    {"verify", reply_to_verify},     {"check", reply_to_check},     {"add_test", reply_to_add_test},
    {"export", reply_to_export},     {"refuse", reply_to_refuse},   {"preset", reply_to_preset}};

Reply reply_to(Call& call, const AuditCalls* audit) {
  for (const auto& [command, reply] : responders) {
    if (command == call.command()) return reply(call, audit);
  }
  refuse(malformed(Code::usage, in_quotes(call.command()) + " is not a command of this helper", reinstall_fix));
}

}  // namespace

std::string answer(Call& call, const AuditCalls* audit) {
  Reply reply;
  reply.findings = findings_or_failure([&] { return (reply = reply_to(call, audit)).findings; });
  reply.code += reply_list("runs", call.run_arguments());
  show_past_frontend(reply.annotated.value_or(reply.findings));
  return render_reply(reply);
}

std::optional<Reply> left_alone(const Options& options, const Call& call) {
  const auto reason = why_left_alone(options, "rocmprobe_" + call.command() + "()");
  return reason ? std::optional(Reply{reply_variable("left_alone", "TRUE"), {*reason}}) : std::nullopt;
}

}  // namespace rocmprobe
