// How a build notices that its install has been upgraded in place.
#pragma once

#include "machine/install/search.hpp"

namespace rocmprobe {

// The install's parts, with a link such as /opt/rocm in place of the root that it leads to: an upgrade moves the link.
Strings install_places(const Machine& machine, const Install& install);

// "ROCm 6.4.3 and HIP 6.4.43484", as the files in these places state it today.
std::string stated_versions(const Machine& machine, const Strings& places);

// Files and folders of this machine that an upgrade changes or removes.
Strings paths_to_watch(const Machine& machine, const Install& install);

}  // namespace rocmprobe
