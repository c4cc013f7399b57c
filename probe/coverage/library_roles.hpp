// How much a process needs each of its libraries, and which of them compile their kernels. `runs` and `libs` share
// these rules.
#pragma once

#include "artifacts/process/process.hpp"
#include "core/library_table.hpp"

namespace rocmprobe {

// Null for a file that is not one of ROCm's libraries.
const LibraryRow* row_of(const InstalledFile& file);
// In itself, in a kernel folder, or compiled as it runs.
bool has_kernels(const InstalledFile& file);
// For a library that compiles its kernels, and links no compiler: it runs one as a program, which may not be there.
std::optional<Unreadable> compiler_doubt(const InstalledFile& file);

// Whether it gets to some kernels other than through an optional library. Of ROCm's libraries only `stand_in` counts,
// if one is named.
bool has_required_kernels(const Process& process, std::string_view stand_in = {});
// One for each file. With `is_lying_there`, a starting point that is an optional library stays optional.
std::vector<LibraryRole> roles_in(const Process& process, bool is_lying_there);

}  // namespace rocmprobe
