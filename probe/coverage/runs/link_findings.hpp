// The findings on starting points that cannot be loaded, or whose libraries do not go together. They hold on any GPU.
#pragma once

#include "artifacts/starts/path_reading.hpp"
#include "coverage/gpu_usage.hpp"

namespace rocmprobe {

// Each that concerns a missing library or version has the library's name as its `file`.
Findings link_findings(LoadTools& tools, const StartingPoints& starts, const GpuUsage& usage);

}  // namespace rocmprobe
