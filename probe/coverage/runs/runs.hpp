// The view that `runs` has of a coverage: for each GPU, what each library and the runtime have for it.
#pragma once

#include "coverage/runs/library_results.hpp"

namespace rocmprobe {

struct GpuResult {
  Device device;
  Truth runs = Truth::unknown;
  std::vector<LibraryResult> libraries{};
  Findings errors{};  // that concern it, unless it runs
  std::optional<Message> workaround{};
  std::optional<Truth> launched{};  // nothing unless a launch was asked for
};

struct RunsVerdict {
  std::vector<GpuResult> gpus;
  Findings findings;
};

// Each group of GPUs is taken as one machine. `known` are the findings that hold on any GPU.
RunsVerdict judge_runs(const GpuUsage& usage, const std::vector<std::vector<Device>>& groups, bool with_kernels,
                       Findings known);

}  // namespace rocmprobe
