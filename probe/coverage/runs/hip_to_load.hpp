// How a child of ours can load the same HIP runtime as a program does, without loading the program.
#pragma once

#include "artifacts/process/process.hpp"
#include "machine/devices/launch_child.hpp"

namespace rocmprobe {

// `runtime` is its number in the process.
HipToLoad hip_to_load(const Machine& machine, const Process& process, std::size_t runtime);

}  // namespace rocmprobe
