// The verdict of `runs`: for each GPU, what each library and the runtime have for it.
#pragma once

#include "coverage/audit/audit.hpp"
#include "coverage/runs/gpu_usage.hpp"

namespace rocmprobe {

// From the worst to the best.
enum class LibraryStatus { missing, unknown, warning, ok };

struct LibraryResult {
  std::string name;
  std::string path;  // empty for a library that is not found
  LibraryStatus status = LibraryStatus::ok;
  std::string detail{};
};

struct GpuResult {
  Device device;
  Truth runs = Truth::unknown;
  std::vector<LibraryResult> libraries{};
  Strings remarks{};  // what no one library explains
  Strings fixes{};
};

struct RunsVerdict {
  std::vector<GpuResult> gpus;
  Findings findings;
};

// Each group of GPUs is taken as one machine. `known` are the findings that hold on any GPU.
RunsVerdict judge_runs(GpuUsage usage, const std::vector<std::vector<Device>>& groups, const AuditRules& rules,
                       Findings known);

}  // namespace rocmprobe
