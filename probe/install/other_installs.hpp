// Settings and tools that point at another install than the one that was found.
#pragma once

#include "install/search.hpp"

namespace rocmprobe {

Findings other_install_warnings(const Search& search, const Install& install);

}  // namespace rocmprobe
