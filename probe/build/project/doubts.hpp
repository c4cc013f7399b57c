// What a configure sees of a target's flags, and cannot follow.
#pragma once

#include <functional>

#include "build/project/compiles.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// Each is "cannot tell". `is_wrong` says whether a compile that the target may have would matter.
Findings doubts_about(const TargetCompiles& own, const std::function<bool(const Compile&)>& is_wrong);

}  // namespace rocmprobe
