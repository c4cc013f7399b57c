// With -fgpu-rdc, the link makes the GPU code, and only for the architectures that the link itself is given.
#pragma once

#include "build/project/compiles.hpp"

namespace rocmprobe {

// Adds such a link to its target, as one more compile.
void add_device_links(const Project& project, std::vector<TargetCompiles>& all);

}  // namespace rocmprobe
