// The findings on a coverage, which `audit` and `runs` share.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

// Whose missing kernels are reported.
enum class KernelsOf { no_target, asked_targets, every_target };

Findings code_findings(const CoverageView& view, KernelsOf kernels);

}  // namespace rocmprobe
