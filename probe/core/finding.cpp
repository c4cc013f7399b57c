#include "core/finding.hpp"

#include <utility>

namespace rocmprobe {
namespace {

constexpr struct {
  const char* name;
  Topic topic;
} code_table[] = {
#define ROCMPROBE_CODE(name, topic) {#name, Topic::topic},
#include "core/codes.def"
#undef ROCMPROBE_CODE
};

}  // namespace

Finding note(Code code, Message message, Message fix, std::string from) {
  return {Level::note, code, std::move(message), std::move(fix), std::move(from), Exit::yes};
}

Finding warning(Code code, Message message, Message fix, std::string from) {
  return {Level::warning, code, std::move(message), std::move(fix), std::move(from), Exit::yes};
}

Finding unmet(Code code, Message message, Message fix, std::string from) {
  return {Level::error, code, std::move(message), std::move(fix), std::move(from), Exit::no};
}

Finding malformed(Code code, Message message, Message fix, std::string from) {
  return {Level::error, code, std::move(message), std::move(fix), std::move(from), Exit::bad_input};
}

Finding undecided(Code code, Message message, Message fix, std::string from) {
  return {Level::error, code, std::move(message), std::move(fix), std::move(from), Exit::cannot_tell};
}

Finding about_file(Finding finding, std::string file, Strings archs, std::optional<Message> cause) {
  finding.file = std::move(file);
  finding.archs = std::move(archs);
  finding.cause = std::move(cause);
  return finding;
}

void refuse(Finding finding) { throw Refusal{std::move(finding)}; }

Finding unexpected_failure(const std::string& what) {
  return undecided(Code::system_error, "rocmprobe could not go on: " + what,
                   "check that there is free memory; if there is, please report this as a bug");
}

Finding at_level(Finding finding, Level level) {
  finding.level = level;
  finding.exit = level == Level::error ? Exit::cannot_tell : Exit::yes;
  return finding;
}

Finding as_error(Finding finding, Exit exit) {
  finding.level = Level::error;
  finding.exit = exit;
  return finding;
}

bool say_the_same(const Finding& a, const Finding& b) { return a.code == b.code && a.message == b.message; }

void add_once(Findings& findings, const Finding& finding) {
  const auto is_same = [&finding](const Finding& other) { return say_the_same(other, finding); };
  erase_where(findings, is_same);
  findings.push_back(finding);
}

Findings without_notes(Findings findings) {
  erase_where(findings, [](const Finding& finding) { return finding.level == Level::note; });
  return findings;
}

Exit exit_status(const Findings& findings) {
  for (const Exit exit : {Exit::bad_input, Exit::no, Exit::cannot_tell}) {
    if (any_of(findings, [exit](const Finding& finding) { return finding.exit == exit; })) return exit;
  }
  return Exit::yes;
}

Topic topic_of(Code code) { return code_table[static_cast<std::size_t>(code)].topic; }

std::string code_name(Code code) { return join(split(code_table[static_cast<std::size_t>(code)].name, '_'), "-"); }

std::string level_name(Level level) {
  return level == Level::note ? "note" : level == Level::warning ? "warning" : "error";
}

}  // namespace rocmprobe
