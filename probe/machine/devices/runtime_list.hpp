// The runtime's own list of GPUs, beside the one that the kernel's topology led us to expect.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/hip_runtime.hpp"

namespace rocmprobe {

// The runtime's GPUs, each with its index and its entry for a mask.
Devices listed_by_runtime(const Machine& machine, const RuntimeAnswer& runtime, const std::string& library);

// A warning if they differ in a processor or in a feature.
Findings compare_with_runtime(const Devices& kfd, const RuntimeAnswer& runtime, const std::string& library);

// What programs can use: the runtime's GPUs, and as not drivable those that only the kernel has.
Devices as_runtime_decides(const Machine& machine, const Devices& kfd, const RuntimeAnswer& runtime,
                           const std::string& library);

// Takes back the warnings that the runtime's list shows to be wrong, as where a distribution adds a GPU to an older
// HIP.
void drop_refuted_warnings(const Devices& usable, Devices& kfd);

}  // namespace rocmprobe
