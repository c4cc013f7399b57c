// What to tell someone whose GPUs are there but cannot be opened.
#pragma once

#include <system_error>

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// `error` is from opening or reading `path`.
Finding access_problem(const std::string& path, std::error_code error);
// For devices on WSL: names the switch that an older runtime needs. `has_bridge`: the install has librocdxg.
void explain_wsl(const Machine& machine, const std::optional<StackVersion>& stack, bool has_bridge, Devices& devices);
Finding no_driver_note(const std::string& from);
Finding no_gpu_note(const std::string& from);

}  // namespace rocmprobe
