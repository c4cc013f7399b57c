// What real launches add to the verdict of `runs`.
#pragma once

#include "coverage/runs/runs.hpp"
#include "machine/devices/launch.hpp"

namespace rocmprobe {

// Where the kernel cannot list the GPUs, as under WSL, those that the program's runtime lists. Else none.
std::vector<Device> gpus_only_its_runtime_lists(const Options& options, const GpuUsage& usage);

// Launches on each GPU of the verdict, with each HIP runtime that the processes load.
void add_launches(const Options& options, const StartingPoints& starts, const GpuUsage& usage, RunsVerdict& verdict);
// What those of one runtime mean for the verdict.
void apply_launches(const Launches& launches, RunsVerdict& verdict);

}  // namespace rocmprobe
