// The result of `runs`: a block for each kind of GPU, in 100 columns.
#pragma once

#include "commands/runs.hpp"
#include "report/library_details.hpp"

namespace rocmprobe {

// A run of like GPUs.
struct GpuBlock {
  std::string title;  // "GPU 0-7, gfx942 (MI300X)"
  const GpuResult* gpu;
};
std::vector<GpuBlock> gpu_blocks(const std::vector<GpuResult>& gpus);

// Rows of a status, a name and a detail. Many libraries that read the same share one, and then `names` has theirs.
struct LibraryLine {
  std::string name;
  Status status;
  std::string detail;
  Strings names;
};
std::vector<LibraryLine> library_lines(const GpuResult& gpu);
// Which starting points run, and which do not. None if there is only one.
Strings starting_point_lines(const GpuResult& gpu, const StartingPoints& starts);

std::string render_runs_text(const RunsResult& result, bool colour);

}  // namespace rocmprobe
