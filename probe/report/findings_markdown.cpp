#include "report/findings_markdown.hpp"

#include "report/findings_text.hpp"

namespace rocmprobe {

std::string more_in_json(std::size_t count, std::string_view noun) {
  return count <= most_markdown_rows ? ""
                                     : "`--format json` has " + counted(count - most_markdown_rows, noun) + ".\n\n";
}

std::string markdown_text(std::string_view text) {
  const std::string plain = printable(text);
  const auto is_in_word = [&plain](std::size_t at) {
    return at < plain.size() && (is_letter(plain[at]) || is_digit(plain[at]));
  };
  std::string escaped;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const char c = plain[i];
    const std::string_view before = std::string_view(plain).substr(0, i);
    const bool is_style = c == '_' && !(is_in_word(i - 1) && is_in_word(i + 1));
    const bool begins_link =
        (c == ':' && plain.compare(i, 3, "://") == 0) || (c == '.' && i >= 3 && lower(before.substr(i - 3)) == "www");
    if (contains("<>&|`", {&c, 1})) {
      escaped += "&#" + std::to_string(static_cast<int>(c)) + ";";
    } else if (c == '@' || c == '#') {
      escaped +=
          std::string(1, c) + "&#8288;";  // no escape stops an address or a mention, but an invisible character does
    } else {
      escaped += (is_style || begins_link || contains("\\*[]~$", {&c, 1}) ? "\\" : "") + std::string(1, c);
    }
  }
  return escaped;
}

std::string markdown_findings(const Findings& findings) {
  std::string text;
  for (std::size_t i = 0; i < findings.size() && i < most_markdown_rows; ++i) {
    const Finding& finding = findings[i];
    text += "- **" + level_name(finding.level) + "**: " + markdown_text(finding.message.rendered()) + "\n";
    if (adds_source(finding)) text += "  - from: " + markdown_text(finding.from) + "\n";
    text += "  - fix: " + markdown_text(finding.fix.rendered()) + "\n";
  }
  return text.empty() ? "" : text + "\n" + more_in_json(findings.size(), "more finding");
}

}  // namespace rocmprobe
