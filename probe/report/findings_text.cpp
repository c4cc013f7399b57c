#include "report/findings_text.hpp"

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
  return text + "\n   fix: " + shown(finding.fix);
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

}  // namespace rocmprobe
