// What to tell someone on WSL, where Windows has the GPU's driver, and the runtime reaches it through /dev/dxg.
#pragma once

#include "machine/devices/device.hpp"
#include "machine/install/search.hpp"

namespace rocmprobe {

// Adapts the reason why there is no GPU, if this machine is WSL or the devices come from there.
// `has_dxg`: this machine has that device node.
void explain_wsl(const Machine& machine, const std::optional<StackVersion>& stack,
                 const std::optional<Install>& install, bool has_dxg, Devices& devices);

}  // namespace rocmprobe
