// Findings for people to read.
#pragma once

#include "core/finding.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

enum class Style { bold, dim, red, green, yellow, cyan };
std::string styled(std::string_view text, Style style, bool colour);

// For a terminal, on one line.
std::string shown(const Message& message);

// Whether its `from` names something that its message does not.
bool adds_source(const Finding& finding);
// The message, then lines for its source and its fix. It has no level, and no final newline. No CI
// runner takes any of it for a command.
std::string finding_body(const Finding& finding);
std::string render_findings(const Findings& findings, bool colour);

// Findings of one cause become one, which names their first few files.
Findings one_for_each_cause(const Findings& findings);

// As GitHub Actions' workflow commands, one for each warning and error; nothing unless GITHUB_ACTIONS is true.
std::string render_annotations(const Machine& machine, const Findings& findings);

}  // namespace rocmprobe
