// What each library that matters to a GPU, and each runtime, has for it.
#pragma once

#include "coverage/gpu_usage.hpp"
#include "coverage/verdict.hpp"

namespace rocmprobe {

struct UnitResult {
  Fit fit;
  Verdict verdict;
  // Each only where it is a warning. An obstruction that is worse is no one library's, but the GPU's.
  Obstruction obstruction{};
  Loading kernels{};
};

struct RuntimeResult {
  std::optional<Version> hip;
  bool drives_gpu = true;
};

struct LibraryResult {
  std::string name;
  std::string path;                 // empty for a library that is not found
  Status status = Status::ok;       // the worst of what follows
  std::vector<UnitResult> units{};  // its own code, and its kernel folder
  bool compiles_at_run_time = false;
  std::optional<Unreadable> problem{};
  std::optional<Dependency> missing{};  // in a folder, what it cannot be loaded without

  // Each in place of all those.
  std::optional<RuntimeResult> runtime{};
  std::optional<Code> broken_link{};
};

// For the question's device of that number. `found` has the errors on broken links.
std::vector<LibraryResult> library_results(const CoverageView& view, const GpuUsage& usage, const Findings& found,
                                           std::size_t device);

}  // namespace rocmprobe
