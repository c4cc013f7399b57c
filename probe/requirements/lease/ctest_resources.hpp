// The resources that CTest has allocated to a test, from a spec file.
#pragma once

#include "host/machine.hpp"

namespace rocmprobe {

// The type of one that stands for GPUs, such as "gpus" or "gfx942". Nothing if there are only others, such as "cpus".
std::optional<std::string> allocated_gpu_resource(const Machine& machine);

}  // namespace rocmprobe
