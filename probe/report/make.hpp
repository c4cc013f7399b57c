// The gate's result, for a Makefile to include.
#pragma once

#include "build/targets/gate.hpp"

namespace rocmprobe {

// Each value is words for a recipe's shell. One that is unknown stops make where it is used.
std::string render_make(const Gate& gate);

// Stops make, with the first error among the findings.
std::string render_make_error(const Findings& findings);

}  // namespace rocmprobe
