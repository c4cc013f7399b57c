// One configure sees one install: the first find_package finds it, and later calls use it or report the difference.
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

// Each takes options with the install_parts that were found earlier, if any, and compares them with a new search.

// Keeps that install.
Findings keep_install(const Options& options);
// The same, unless ROCM_PATH or its like names another. Then it clears the parts, so that a survey finds that one.
Findings keep_install_unless_named(Options& options);

}  // namespace rocmprobe
