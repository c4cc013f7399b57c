#include "report/annotations.hpp"

#include "report/findings_text.hpp"

namespace rocmprobe {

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
