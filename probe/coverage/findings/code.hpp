// The findings on a coverage, which `audit` and `runs` share.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

// Whose missing kernels are reported.
enum class KernelsOf { no_target, asked_targets, every_target };

// `chosen` are the targets that the build is known to have been asked for.
Findings code_findings(const CoverageView& view, KernelsOf kernels, const Strings& chosen = {});

}  // namespace rocmprobe
