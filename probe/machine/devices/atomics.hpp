// Whether a GPU's link to the host carries atomic operations. Without them, HIP refuses kernels that can call the host.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// True only if the topology says so.
bool lacks_atomics(const Machine& machine, const Devices& devices, const Device& device);

}  // namespace rocmprobe
