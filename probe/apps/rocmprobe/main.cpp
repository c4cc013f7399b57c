// The rocmprobe command.
#include "apps/rocmprobe/command_line.hpp"
#include "host/console.hpp"
#include "machine/devices/hip_runtime.hpp"
#include "report/findings_text.hpp"
#include "report/json.hpp"
#include "report/make.hpp"

namespace rocmprobe {
namespace {

Answer dispatch(const Strings& arguments, Invocation& invocation) {
  parse_command_line(arguments, invocation);
  if (!invocation.help.empty()) return {invocation.help, {}};
  return answer_command(resolve_options(invocation.flags, this_machine()), invocation);
}

// To `eval` or to include nothing would succeed.
void put_failure_in_answer(const Invocation& invocation, Answer& answer) {
  if (invocation.format == "make") {
    answer.out = render_make_error(answer.findings);
  } else if (invocation.format == "sh" || (invocation.command == "env" && invocation.format != "dotenv")) {
    answer.out = "false\n";
  }
}

// The Python module's private first argument. A refusal has no JSON, so the module gets the findings before the answer.
constexpr std::string_view for_python_module = "--for-python-module";

int run(Strings arguments) {
  serve_if_asked_for_hip(arguments);
  const bool is_for_module = !arguments.empty() && arguments[0] == for_python_module;
  if (is_for_module) arguments.erase(arguments.begin());
  Invocation invocation;
  Answer answer;
  answer.findings = findings_or_failure([&] { return (answer = dispatch(arguments, invocation)).findings; });
  if (exit_status(answer.findings) != Exit::yes) put_failure_in_answer(invocation, answer);
  if (is_for_module) answer = {render_findings_line(answer.findings) + answer.out, answer.findings, true};

  const std::error_code error = print(Stream::out, answer.out);
  if (!answer.holds_findings) print(Stream::err, render_findings(answer.findings, wants_colour(Stream::err)));
  if (error) {
    answer.findings.push_back(undecided(Code::system_error, "the answer could not be written: " + error.message(),
                                        "check where standard output goes, and that there is room"));
    print(Stream::err, render_findings({answer.findings.back()}, wants_colour(Stream::err)));
  }
  print(Stream::err, render_annotations(this_machine(), answer.findings));
  return answer.status.value_or(static_cast<int>(exit_status(answer.findings)));
}

}  // namespace
}  // namespace rocmprobe

int main(int argc, char** argv) {
  rocmprobe::prepare_console();
  return rocmprobe::run({argv + 1, argv + argc});
}
