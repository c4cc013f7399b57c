// rocmprobe-cmake: what the CMake modules run. It and all that it links need only the C++ standard library and
// libc, because projects that vendor us compile it while they configure.
#include "apps/rocmprobe-cmake/build_steps.hpp"
#include "apps/rocmprobe-cmake/replies.hpp"
#include "apps/rocmprobe-cmake/test_step.hpp"
#include "host/console.hpp"
#include "report/annotations.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

int end_step(const Findings& findings) {
  print(Stream::err,
        render_findings(findings, wants_colour(Stream::err)) + render_annotations(this_machine(), findings));
  return static_cast<int>(exit_status(findings));
}

Findings run_if_linked(Findings (*step)(const Call&), const Call& call) {
  return step != nullptr ? step(call) : Findings{unexpected_failure("this helper was linked without the audit")};
}

int serve(const Call& call) {
  if (call.command == "test") return end_step(test_step(call));
  if (call.command == "audit" || call.command == "preflight") return end_step(run_if_linked(build_step, call));
  return print(Stream::out, answer(call)) ? 1 : 0;
}

}  // namespace
}  // namespace rocmprobe

int main(int argc, char** argv) {
  rocmprobe::prepare_console();
  return rocmprobe::serve(rocmprobe::parse_call({argv + 1, argv + argc}));
}
