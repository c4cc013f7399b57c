// Code objects that lie in a folder. Nothing shows whether a program loads one, so they fail nobody.
#pragma once

#include "coverage/fit.hpp"
#include "coverage/gpu_usage.hpp"

namespace rocmprobe {

// A note for each GPU that some of them lack. It is "cannot tell" if all lack it, and there is no other GPU code.
Findings loose_code_findings(const GpuUsage& usage, const std::vector<Unit>& units, const Question& question);

}  // namespace rocmprobe
