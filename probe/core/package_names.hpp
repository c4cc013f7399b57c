// What the name of a wheel, a .deb, an .rpm, a conda package or a tarball says of it.
#pragma once

#include <set>

#include "core/text.hpp"

namespace rocmprobe {

enum class Platform {
  may_have_rocm,
  any,      // a wheel of pure Python
  no_rocm,  // such as macOS
  source
};

struct PackageName {
  // In a form that is the same for every build of one release: k_ext and 1.2 for K.Ext-1.2.0+cpu-1-cp312-….whl.
  std::string name;
  std::string version;
  // The other words that tell builds apart, such as cpu or cu124, but none for a system or a Python. Any that names a
  // ROCm or a GPU is "rocm".
  std::set<std::string> variant{};
  Platform platform = Platform::may_have_rocm;
  bool is_wheel = false;
};

// Nothing if it does not give both a name and a version. The folder above it may name its platform, as conda's do.
std::optional<PackageName> package_name_of(std::string_view path);

}  // namespace rocmprobe
