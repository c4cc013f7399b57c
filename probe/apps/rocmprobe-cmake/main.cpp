// rocmprobe-cmake: what the CMake modules run. It and all that it links need only the C++ standard library and
// libc, because projects that vendor us compile it while they configure.
#include "apps/rocmprobe-cmake/replies.hpp"
#include "apps/rocmprobe-cmake/steps.hpp"
#include "host/console.hpp"
#include "report/annotations.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

int serve(const Call& call) {
  if (call.command == "audit" || call.command == "test") {
    const Findings findings = call.command == "audit" ? audit_step(call) : test_step(call);
    print(Stream::err,
          render_findings(findings, wants_colour(Stream::err)) + render_annotations(this_machine(), findings));
    return static_cast<int>(exit_status(findings));
  }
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
