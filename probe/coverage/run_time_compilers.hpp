// Libraries such as MIOpen, which compile their kernels as they run. `runs` and `libs` share these rules.
#pragma once

#include <map>

#include "artifacts/process/loader.hpp"
#include "core/library_table.hpp"

namespace rocmprobe {

// For one of those that links no compiler: it runs one as a program, which may not be there.
std::optional<Unreadable> compiler_doubt(const InstalledFile& file);

// Such a library has kernels of its own for any GPU, and needs what it links for only some of its calls, as MIOpen
// needs rocBLAS for some convolutions. This gives each file that nothing else needs, in any of the processes.
using NeededOnlyBy = std::map<const InstalledFile*, const LibraryRow*>;
NeededOnlyBy needed_only_by_compilers(const std::vector<Process>& processes);

}  // namespace rocmprobe
