// rocmprobe-cmake: what the CMake modules run. It and all that it links need only the C++ standard library,
// because projects that vendor us compile it while they configure.
#include "apps/rocmprobe-cmake/replies.hpp"
#include "host/console.hpp"
#include "report/annotations.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

Reply reply_to(const Call& call) {
  static constexpr std::pair<std::string_view, Reply (*)(Survey&, const Call&)> commands[] = {
      {"find", reply_to_find},     {"targets", reply_to_targets}, {"filter", reply_to_filter},
      {"verify", reply_to_verify}, {"check", reply_to_check},     {"add_test", reply_to_add_test}};
  for (const auto& [name, answer] : commands) {
    if (name != call.command) continue;
    Survey survey(options_of(call));
    Reply reply = answer(survey, call);
    apply_strict(reply.findings, survey.options().strict);
    return reply;
  }
  refuse(malformed(Code::usage, "this program serves rocmprobe's CMake modules", "run `rocmprobe --help` instead"));
}

Exit serve_build_or_test(const Call& call) {
  const bool is_audit = call.command == "audit";
  Findings findings = findings_or_failure([&] {
    Survey survey(options_of(call));
    return is_audit ? verify_linked_file(survey, call) : run_gpu_test(survey, call);
  });
  if (is_audit) settle_linked_file(call, findings);
  print(Stream::err,
        render_findings(findings, wants_colour(Stream::err)) + render_annotations(this_machine(), findings));
  return exit_status(findings);
}

int serve(const Call& call) {
  if (call.command == "audit" || call.command == "test") return static_cast<int>(serve_build_or_test(call));
  Reply reply;
  reply.findings = findings_or_failure([&] { return (reply = reply_to(call)).findings; });
  return print(Stream::out, render_reply(reply)) ? 1 : 0;
}

}  // namespace
}  // namespace rocmprobe

int main(int argc, char** argv) {
  rocmprobe::prepare_console();
  return rocmprobe::serve(rocmprobe::parse_call({argv + 1, argv + argc}));
}
