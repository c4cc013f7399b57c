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

  // Each in place of all those.
  std::optional<RuntimeResult> runtime{};
  std::optional<LoadFailure::Kind> failure{};
  std::optional<Mismatch::Kind> mismatch{};
};

// For the question's device of that number.
std::vector<LibraryResult> library_results(const CoverageView& view, const GpuUsage& usage, std::size_t device);
// For what keeps a starting point from being loaded, on any GPU.
std::vector<LibraryResult> failure_results(const StartingPoints& starts);

}  // namespace rocmprobe
