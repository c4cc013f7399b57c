// Findings as GitHub Actions' workflow commands.
#pragma once

#include "core/finding.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

// One line for each warning and error; nothing unless GITHUB_ACTIONS is true.
std::string render_annotations(const Machine& machine, const Findings& findings);

}  // namespace rocmprobe
