// rocmprobe_add_test()
#pragma once

#include "requirements/gpu.hpp"
#include "survey/options.hpp"

namespace rocmprobe {

// While configuring.
Findings run_add_test(const Options& options, const GpuRequirement& wanted);

struct GpuTestPlan {
  std::vector<Device> devices;  // those that suit the test; empty if it does not run
  std::string mask;             // to show it only those; empty if all suit it
  std::string skip_reason;      // empty if it runs or fails
  Findings findings;
};

// When the test is started.
GpuTestPlan plan_gpu_test(const Options& options, const GpuRequirement& wanted);

}  // namespace rocmprobe
