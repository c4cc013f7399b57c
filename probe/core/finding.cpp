#include "core/finding.hpp"

#include <algorithm>
#include <utility>

namespace rocmprobe {

Finding note(Code code, std::string message, std::string fix, std::string from) {
  return {Level::note, code, std::move(message), std::move(fix), std::move(from), Exit::yes};
}

Finding warning(Code code, std::string message, std::string fix, std::string from) {
  return {Level::warning, code, std::move(message), std::move(fix), std::move(from), Exit::yes};
}

Finding unmet(Code code, std::string message, std::string fix, std::string from) {
  return {Level::error, code, std::move(message), std::move(fix), std::move(from), Exit::no};
}

Finding malformed(Code code, std::string message, std::string fix, std::string from) {
  return {Level::error, code, std::move(message), std::move(fix), std::move(from), Exit::bad_input};
}

Finding undecided(Code code, std::string message, std::string fix, std::string from) {
  return {Level::error, code, std::move(message), std::move(fix), std::move(from), Exit::cannot_tell};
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

void append(Findings& findings, const Findings& more) { findings.insert(findings.end(), more.begin(), more.end()); }

void escalate(Findings& findings, const Finding& error) {
  const auto same = [&error](const Finding& other) {
    return other.code == error.code && other.message == error.message;
  };
  findings.erase(std::remove_if(findings.begin(), findings.end(), same), findings.end());
  findings.push_back(error);
}

Findings without_notes(const Findings& findings) {
  Findings kept;
  for (const Finding& finding : findings) {
    if (finding.level != Level::note) kept.push_back(finding);
  }
  return kept;
}

Exit exit_status(const Findings& findings) {
  for (const Exit exit : {Exit::bad_input, Exit::no, Exit::cannot_tell}) {
    for (const Finding& finding : findings) {
      if (finding.exit == exit) return exit;
    }
  }
  return Exit::yes;
}

void apply_strict(Findings& findings, bool strict) {
  if (!strict || exit_status(findings) != Exit::yes || without_notes(findings).empty()) return;
  findings.push_back(unmet(Code::strict, "warnings count as failures, because strict mode is on",
                           "mend what the warnings name, or leave out --strict (ROCMPROBE_STRICT)"));
}

std::string code_name(Code code) {
  static constexpr const char* names[] = {
#define ROCMPROBE_CODE(name) #name,
#include "core/codes.def"
#undef ROCMPROBE_CODE
  };
  return join(split(names[static_cast<std::size_t>(code)], '_'), "-");
}

std::string level_name(Level level) {
  return level == Level::note ? "note" : level == Level::warning ? "warning" : "error";
}

}  // namespace rocmprobe
