// The verdict on each starting point.
#pragma once

#include "coverage/gpu_usage.hpp"
#include "coverage/verdict.hpp"

namespace rocmprobe {

// By the dynamic loader, whatever the GPU.
Truth whether_it_loads(const StartingPoint& start);

// For the question's device of that number, on which the whole has the verdict `runs`.
std::vector<Truth> start_verdicts(const StartingPoints& starts, const GpuUsage& usage, const CoverageView& view,
                                  std::size_t device, Truth runs);

}  // namespace rocmprobe
