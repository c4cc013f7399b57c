// What points enable_language(HIP) and find_package(hip) at the install.
#pragma once

#include "machine/install/toolchain.hpp"

namespace rocmprobe {

// What is not known is empty, and so is all that lies in a sysroot.
struct BuildPaths {
  std::string compiler;
  std::string compiler_folder;
  Strings flags;
  Strings prefixes;
  std::string hip_root;
  std::string hip_package;  // the folders of CMake's packages
  std::string hip_language_package;
};

// A folder in which this compiler has the name clang++, as HIP_CLANG_PATH must be. Empty if there is none.
std::string compiler_folder(const Machine& machine, const Toolchain& toolchain);

BuildPaths find_build_paths(const Machine& machine, const Install& install, const Toolchain& toolchain);

}  // namespace rocmprobe
