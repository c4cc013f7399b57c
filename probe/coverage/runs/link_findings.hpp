// The findings on libraries that are missing, or that do not go together.
#pragma once

#include "core/finding.hpp"
#include "coverage/gpu_usage.hpp"

namespace rocmprobe {

// Each that concerns a missing library or version has the library's name as its `file`.
Findings link_findings(const Machine& machine, const Processes& processes, const GpuUsage& usage,
                       const Strings& ignored);

}  // namespace rocmprobe
