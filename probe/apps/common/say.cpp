#include "apps/common/say.hpp"

#include "core/limits.hpp"
#include "host/build_frontend.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "host/process_table.hpp"
#include "report/ci_log.hpp"
#include "report/findings_markdown.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

std::vector<Strings> ancestor_commands() {
  std::vector<Strings> commands;
  for (const int process : our_ancestors()) commands.push_back(process_command(process));
  return commands;
}

// A build runs setup.py or CMake once for each of several hooks. An empty file marks what one of them has said.
bool is_first_mention(const BuildFrontend& frontend, const std::string& text) {
  if (frontend.scratch.empty()) return true;
  const std::string mark = join_path(frontend.scratch, "rocmprobe-" + to_hex(std::hash<std::string>{}(text)));
  if (look_at({}, mark).or_absent()) return false;
  write_file(mark, "");
  return true;
}

void add_to_summary(const std::string& path, const std::string& markdown) {
  if (!contains(read_file({}, path, limits::mebibyte).or_absent().value_or(""), markdown)) print_to_log(path, markdown);
}

}  // namespace

void say(Stream stream, std::string_view text) { print(stream, inert_text(text)); }

void say_findings(const Findings& findings) {
  print(Stream::err, render_findings(findings, wants_colour(Stream::err)));
  announce(findings);
}

void announce(const Findings& findings) {
  print(Stream::err, render_annotations(this_machine(), findings));
  show_past_frontend(findings);
}

void show_past_frontend(const Findings& findings) {
  Findings warnings = without_notes(findings);
  // Of a build that fails, they show everything.
  if (warnings.empty() || exit_status(findings) != Exit::yes) return;
  const Machine machine = this_machine();
  const auto frontend = build_frontend(machine, ancestor_commands());
  if (!frontend) return;

  // One run of pip may build many packages, and their folders tell them apart.
  const std::string build = frontend->name + "'s build in " + resolved({}, absolute_path({}, "."));
  erase_where(warnings, [&](const Finding& one) { return !is_first_mention(*frontend, build + finding_body(one)); });
  if (warnings.empty()) return;
  if (!is_terminal(Stream::err)) {
    print_to_terminal("\nrocmprobe, during " + inert_text(printable(build)) + ":\n" + render_findings(warnings, false) +
                      std::string(frontend->redrawn_lines, '\n'));
  }
  if (const std::string summary = variable_text(machine, "GITHUB_STEP_SUMMARY"); !summary.empty())
    add_to_summary(summary, "\n### rocmprobe, during " + markdown_text(build) + "\n\n" + markdown_findings(warnings));
}

}  // namespace rocmprobe
