// What the helper does as a CTest test. It writes to the test's log.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "requirements/gpu.hpp"

namespace rocmprobe {

// The arguments that the configure checks, and the test then uses.
GpuRequirement required_gpu(const Call& call);

// Becomes the test if a GPU suits it.
Findings test_step(const Call& call);

}  // namespace rocmprobe
