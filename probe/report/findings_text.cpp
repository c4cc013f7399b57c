#include "report/findings_text.hpp"

#include <map>

#include "report/ci_log.hpp"

namespace rocmprobe {

std::string styled(std::string_view text, Style style, bool colour) {
  static constexpr const char* codes[] = {"1", "2", "1;31", "32", "1;33", "36"};
  if (!colour || text.empty()) return std::string(text);
  return std::string("\x1b[") + codes[static_cast<std::size_t>(style)] + "m" + std::string(text) + "\x1b[0m";
}

std::string shown(const Message& message) { return printable(message.rendered()); }

bool adds_source(const Finding& finding) { return !contains(finding.message.rendered(), finding.from); }

std::string finding_body(const Finding& finding) {
  std::string text = shown(finding.message);
  if (adds_source(finding)) text += "\n  from: " + printable(finding.from);
  return inert_text(text + "\n   fix: " + shown(finding.fix));
}

std::string render_findings(const Findings& findings, bool colour) {
  std::string text;
  for (const Finding& finding : findings) {
    const Style style = finding.level == Level::error     ? Style::red
                        : finding.level == Level::warning ? Style::yellow
                                                          : Style::cyan;
    text += styled(level_name(finding.level) + ":", style, colour) + " " + finding_body(finding) + "\n";
  }
  return text;
}

Findings one_for_each_cause(const Findings& findings) {
  Findings merged;
  std::vector<Strings> files;
  std::map<std::pair<Code, Message>, std::size_t> numbers;
  for (const Finding& finding : findings) {
    const std::size_t at = finding.cause
                               ? numbers.emplace(std::pair(finding.code, *finding.cause), merged.size()).first->second
                               : merged.size();
    if (at == merged.size()) merged.push_back(finding);
    files.resize(merged.size());
    files[at].push_back(finding.file);
  }
  for (std::size_t i = 0; i < merged.size(); ++i) {
    const std::optional<Message>& cause = merged[i].cause;
    if (!cause || files[i].size() == 1) continue;
    merged[i].message =
        "each of " + counted(files[i].size(), "file") + " " + *cause + " (" + in_words(first_few(files[i], 8)) + ")";
  }
  return merged;
}

std::string render_annotations(const Machine& machine, const Findings& findings) {
  if (variable_text(machine, "GITHUB_ACTIONS") != "true") return {};
  std::string text;
  for (const Finding& finding : without_notes(findings)) {
    // Outside text goes only after the second "::", where a line break and '%' are all that mean something.
    const std::string escaped = join(split(join(split(finding_body(finding), '%'), "%25"), '\n'), "%0A");
    text += "::" + level_name(finding.level) + " title=rocmprobe " + code_name(finding.code) + "::" + escaped + "\n";
  }
  return text;
}

}  // namespace rocmprobe
