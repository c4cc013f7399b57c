// What the kernel and the runtime decide for each process, and the topology does not hold.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// Sets the features of a topology's devices, and the name gfx1250-strict. A saved one does not hold the driver's
// settings, so an xnack that depends on them stays unknown.
void apply_modes(const Machine& machine, const std::optional<StackVersion>& stack, bool saved, Devices& devices);

}  // namespace rocmprobe
