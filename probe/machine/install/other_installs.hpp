// Settings and tools that point at another install than the one that was found.
#pragma once

#include "machine/install/search.hpp"

namespace rocmprobe {

// "HIP 6.2.41134", for a version that `other` states and that cannot be of the same release as `parts`; else empty.
// Nix and Spack have several prefixes for one release, so a different folder does not show a different install.
std::string contradicting_version(const FileSearch& files, const Strings& parts, const std::string& other);

Findings other_install_warnings(const Search& search, const Install& install);

}  // namespace rocmprobe
