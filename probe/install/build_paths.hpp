// What points enable_language(HIP) and find_package(hip) at the install.
#pragma once

#include "install/toolchain.hpp"

namespace rocmprobe {

// What is not known is empty, and so is all that lies in a sysroot.
struct BuildPaths {
  std::string compiler;
  Strings flags;
  Strings prefixes;
  std::string hip_root;
  std::string hip_package;  // the folders of CMake's packages
  std::string hip_language_package;
};

BuildPaths find_build_paths(const Machine& machine, const Install& install, const Toolchain& toolchain);

}  // namespace rocmprobe
