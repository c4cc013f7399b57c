// Joining libraries whose code was split off to the kpack archives that hold it.
#pragma once

#include "artifacts/binary.hpp"
#include "host/file_search.hpp"

namespace rocmprobe {

// The files on disk that the search paths of the library at `location` lead to.
Strings find_kpack_files(const FileSearch& search, const std::string& location, const KpackReference& reference);

// Gives each such library its bundles, from the archives among the binaries. An archive that no library refers to is
// loose code, and gets bundles of its own. With `are_all_here`, as where they are installed, no further archive
// may turn up.
void link_kpack_archives(Binaries& binaries, bool are_all_here = false);

}  // namespace rocmprobe
