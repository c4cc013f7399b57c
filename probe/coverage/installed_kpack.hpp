// The kpack archives that a runtime would open for installed libraries.
#pragma once

#include "artifacts/binary.hpp"
#include "artifacts/process/installed_files.hpp"

namespace rocmprobe {

// Adds them to the binaries, and gives each such library its bundles.
void link_installed_kpack(const Machine& machine, ReadDepth depth, Binaries& binaries);

}  // namespace rocmprobe
