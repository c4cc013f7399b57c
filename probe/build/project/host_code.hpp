// As the C++ compiler, hipcc compiles every source once for the host and once for each GPU.
#pragma once

#include "build/project/compiles.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// A note of how many of these targets' sources seem to need only the first.
Findings host_code_notes(const std::vector<const TargetCompiles*>& targets, std::size_t arch_count);

}  // namespace rocmprobe
