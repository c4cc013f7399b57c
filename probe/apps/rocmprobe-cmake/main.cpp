// rocmprobe-cmake: what the CMake modules run. It and all that it links need only the C++ standard library and
// libc, because projects that vendor us compile it while they configure.
#include "apps/rocmprobe-cmake/build_steps.hpp"
#include "apps/rocmprobe-cmake/replies.hpp"
#include "apps/rocmprobe-cmake/test_step.hpp"
#include "host/console.hpp"
#include "report/annotations.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {

// A vendored configure links the helper without the audit, which is slow to compile. The build links it again.
__attribute__((weak)) Findings build_step(const Call& call);  // NOLINT(readability-redundant-declaration)

namespace {

int end_step(const Findings& findings) {
  print(Stream::err,
        render_findings(findings, wants_colour(Stream::err)) + render_annotations(this_machine(), findings));
  return static_cast<int>(exit_status(findings));
}

int serve(const Call& call) {
  if (call.command == "test") return end_step(test_step(call));
  const auto step = &build_step;
  if (step != nullptr && (call.command == "audit" || call.command == "preflight")) return end_step(step(call));
  return print(Stream::out, answer(call)) ? 1 : 0;
}

}  // namespace
}  // namespace rocmprobe

int main(int argc, char** argv) {
  rocmprobe::prepare_console();
  return rocmprobe::serve(rocmprobe::parse_call({argv + 1, argv + argc}));
}
