// What the kernel and the runtime decide for each process, and the topology does not hold.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// Whether the runtime is asked to call an A0 gfx1250 gfx1250-strict, which only some versions do.
bool asks_for_strict(const Machine& machine);

// Sets the features of a topology's devices, and the name gfx1250-strict. A saved one has the driver's defaults.
void apply_modes(const Machine& machine, const std::optional<StackVersion>& stack, bool saved, Devices& devices);

}  // namespace rocmprobe
