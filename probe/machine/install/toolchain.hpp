// The HIP compiler and the device libraries that it is judged with.
#pragma once

#include "host/file_search.hpp"
#include "machine/install/search.hpp"

namespace rocmprobe {

struct Toolchain {
  std::string compiler;               // empty if there is none
  bool runnable = false;              // false for one that lies in a sysroot
  bool declined = false;              // --compiler none
  std::string device_libraries;       // the folder of bitcode files; may be empty
  bool has_device_libraries = false;  // that folder is there: one that a setting names need not be
  std::string hip_root;               // the part of the install that holds HIP; may be empty
  bool headers_are_shadowed = false;  // --rocm-path puts its headers last, behind a distribution's /usr/include/hip
  Strings link_flags;                 // for HIP's runtime, with any compiler; empty if the install has none
  std::optional<Finding> failure;     // a setting names a compiler that is not there
  Findings findings;
};

// `compiler` is the option of that name, or empty.
Toolchain find_toolchain(const Machine& machine, const Install& install, const std::string& compiler);

// HIPFLAGS, split as a shell would.
Strings user_flags(const Machine& machine);

struct NamedFolder {
  std::string setting;
  std::string folder;
};

// The device libraries that the user chose, with a flag or a variable.
std::optional<NamedFolder> named_device_libraries(const Machine& machine);

// The flags that point the compiler at this install, and not at whichever it would find by itself.
Strings toolchain_flags(const Toolchain& toolchain);

// The device library that a processor needs and that the folder lacks; empty if nothing shows it missing.
std::string missing_device_library(const FileSearch& files, const Toolchain& toolchain, const std::string& processor);

}  // namespace rocmprobe
