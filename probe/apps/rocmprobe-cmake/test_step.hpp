// What the helper does as a CTest test. It writes to the test's log.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "commands/gpu_test.hpp"

namespace rocmprobe {

// The arguments that the configure checks, and the test then uses.
struct TestRequest {
  std::optional<GivenText> devices;
  std::optional<GivenText> fp8;
  std::optional<GivenText> gpus;
  Strings command;
};

TestRequest test_request(Call& call);
// Refuses a malformed one.
GpuJob gpu_job_of(const TestRequest& request);

// Runs the test, and ends as it does, if enough GPUs suit it.
Findings test_step(Call& call);

}  // namespace rocmprobe
