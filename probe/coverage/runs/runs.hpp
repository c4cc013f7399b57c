// The view that `runs` has of a coverage: for each GPU, what each library and the runtime have for it.
#pragma once

#include "artifacts/starts/path_reading.hpp"
#include "coverage/runs/library_results.hpp"

namespace rocmprobe {

struct GpuResult {
  Device device;
  Truth runs = Truth::unknown;
  std::vector<LibraryResult> libraries{};
  std::vector<Truth> starts{};  // for each starting point
  bool has_gaps = false;        // it runs, with a warning
  Findings errors{};            // that concern it, unless it runs
  Findings warnings{};
  std::optional<Message> workaround{};
  std::optional<Truth> launched{};  // nothing unless a launch was asked for
};

struct RunsVerdict {
  std::vector<GpuResult> gpus;
  Findings findings;
};

// Each group of GPUs is taken as one machine.
RunsVerdict judge_runs(LoadTools& tools, const StartingPoints& starts, const GpuUsage& usage,
                       const std::vector<std::vector<Device>>& groups, bool with_kernels);

}  // namespace rocmprobe
