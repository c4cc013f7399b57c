// rocmprobe-cmake: what the CMake modules run. It and all that it links need only the C++ standard library,
// because projects that vendor us compile it while they configure.
#include <exception>

#include "apps/rocmprobe-cmake/replies.hpp"
#include "host/console.hpp"

namespace rocmprobe {
namespace {

Reply reply_to(const Call& call) {
  static constexpr std::pair<std::string_view, Reply (*)(Survey&, const Call&)> commands[] = {
      {"find", reply_to_find}, {"targets", reply_to_targets}, {"filter", reply_to_filter}};
  for (const auto& [name, answer] : commands) {
    if (name != call.command) continue;
    Survey survey(options_of(call));
    Reply reply = answer(survey, call);
    apply_strict(reply.findings, survey.options().strict);
    return reply;
  }
  refuse(malformed(Code::usage, "this program serves rocmprobe's CMake modules", "run `rocmprobe --help` instead"));
}

int serve(const Call& call) {
  Reply reply;
  try {
    reply = reply_to(call);
  } catch (const Refusal& refusal) {
    reply.findings = {refusal.finding};
  } catch (const std::exception& error) {
    reply.findings = {unexpected_failure(error.what())};
  }
  return print(Stream::out, render_reply(reply)) == 0 ? 0 : 1;
}

}  // namespace
}  // namespace rocmprobe

int main(int argc, char** argv) {
  rocmprobe::prepare_console();
  return rocmprobe::serve(rocmprobe::parse_call({argv + 1, argv + argc}));
}
