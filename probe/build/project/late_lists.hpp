// Lists of architectures that a project or a dependency sets after a gate. The gate's list hides them, so each one that
// is not built is reported.
#pragma once

#include "build/project/compiles.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

Findings judge_late_lists(const Project& project, const std::vector<TargetCompiles>& all);

}  // namespace rocmprobe
