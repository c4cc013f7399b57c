// HSA_OVERRIDE_GFX_VERSION[_N], which makes the runtime treat a GPU as another architecture.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// The architecture that a value such as 10.3.0 names. Nothing for a value that the runtime rejects.
std::optional<std::string> parse_override(std::string_view value);

// For a topology with a GPU that can be opened.
void apply_overrides(const Machine& machine, const std::optional<StackVersion>& stack, Devices& devices);

// For a source that reports GPUs as already overridden: forgets their physical architectures, and says so.
void warn_of_overrides(const Machine& machine, Devices& devices);

}  // namespace rocmprobe
