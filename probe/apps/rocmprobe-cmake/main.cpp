// rocmprobe-cmake: what the CMake modules run. It and all that it links need only the C++ standard library,
// because projects that vendor us compile it while they configure.
#include "apps/rocmprobe-cmake/replies.hpp"
#include "host/console.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

Reply reply_to(const Call& call) {
  static constexpr std::pair<std::string_view, Reply (*)(Survey&, const Call&)> commands[] = {
      {"find", reply_to_find}, {"targets", reply_to_targets}, {"filter", reply_to_filter}, {"verify", reply_to_verify}};
  for (const auto& [name, answer] : commands) {
    if (name != call.command) continue;
    Survey survey(options_of(call));
    Reply reply = answer(survey, call);
    apply_strict(reply.findings, survey.options().strict);
    return reply;
  }
  refuse(malformed(Code::usage, "this program serves rocmprobe's CMake modules", "run `rocmprobe --help` instead"));
}

Findings audit_after_link(const Call& call) {
  Findings findings = findings_or_failure([&call] {
    Survey survey(options_of(call));
    return verify_linked_file(survey, call);
  });
  settle_linked_file(call, findings);
  return findings;
}

int serve(const Call& call) {
  if (call.command == "audit") {
    const Findings findings = audit_after_link(call);
    print(Stream::err, render_findings(findings, wants_colour(Stream::err)));
    return static_cast<int>(exit_status(findings));
  }
  Reply reply;
  reply.findings = findings_or_failure([&] { return (reply = reply_to(call)).findings; });
  return print(Stream::out, render_reply(reply)) == 0 ? 0 : 1;
}

}  // namespace
}  // namespace rocmprobe

int main(int argc, char** argv) {
  rocmprobe::prepare_console();
  return rocmprobe::serve(rocmprobe::parse_call({argv + 1, argv + argc}));
}
