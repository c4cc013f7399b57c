#include "report/make.hpp"

#include "build/targets/keys.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

std::string make_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    // Make halves the backslashes before a '#'.
    if (c == '#') escaped.append(escaped.size() - (escaped.find_last_not_of('\\') + 1) + 1, '\\');
    escaped += c == '$' ? "$$" : std::string(1, c);
  }
  return escaped;
}

bool has_paired_brackets(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth < 0) return false;
  }
  return depth == 0;
}

// Inside a function, make has no escape for a lone bracket, and its versions disagree on the one for '#'.
std::string error_call(const Finding& finding) {
  const std::string text = shown("rocmprobe: " + finding.message + "; fix: " + finding.fix);
  const std::string_view spelled_out = has_paired_brackets(text) ? "#" : "#()";
  std::string safe;
  for (const char c : text)
    safe += contains(spelled_out, {&c, 1}) ? "\\x" + to_hex(static_cast<unsigned char>(c), 2) : std::string(1, c);
  return "$(error " + make_escaped(safe) + ")\n";
}

}  // namespace

std::string render_make(const Gate& gate) {
  std::string text;
  for (const Value& value : target_values(gate)) {
    // Left empty, it would turn a recipe into one that begins with '-', whose failure make ignores.
    if (!value.items) {
      text += value.key + " = " + error_call(why_target_key_is_unknown(gate, value.key));
      continue;
    }
    const std::string line = shell_line(*value.items);
    if (contains(line, "\n")) {
      refuse(malformed(Code::usage, value.key + " has a line break, which make cannot pass on: " + in_quotes(line),
                       "rename that folder"));
    }
    text += value.key + " :=" + (line.empty() ? "" : " " + make_escaped(line)) + "\n";
  }
  return text;
}

std::string render_make_error(const Findings& findings) {
  const Finding* error = first_of(findings, [](const Finding& finding) { return finding.exit != Exit::yes; });
  return error != nullptr ? error_call(*error) : "";
}

}  // namespace rocmprobe
