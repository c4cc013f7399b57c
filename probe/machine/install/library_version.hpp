// A library's own version, which is neither ROCm's nor HIP's, and may begin with 0.
#pragma once

#include "machine/install/libraries.hpp"

namespace rocmprobe {

// From its CMake package, its headers, or for some libraries its file's name.
void read_library_version(const FileSearch& files, InstalledLibrary& library);

}  // namespace rocmprobe
