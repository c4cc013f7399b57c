// What the helper does as a CTest test. It writes to the test's log.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "commands/gpu_test.hpp"

namespace rocmprobe {

// The arguments that the configure checks, and the test then uses.
GpuJob gpu_job_of(const Call& call);

// Runs the test, and ends as it does, if enough GPUs suit it.
Findings test_step(const Call& call);

}  // namespace rocmprobe
