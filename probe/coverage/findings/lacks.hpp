// What a unit lacks, in words.
#pragma once

#include "coverage/device_fit.hpp"

namespace rocmprobe {

// "gfx950 in 1 of its 2 bundles".
std::string gap_in_words(const Fit& fit);
// To follow the library's name: "has no gfx950", or "has no kernels for gfx950 in FOLDER". For a folder, `gpu` is what
// to call the GPU.
std::string lack_in_words(const Fit& fit, const std::string& gpu);
// The file, or the folder itself, that cannot be judged.
std::string unread_path(const FolderFit& fit);
// What the folder lacks: "it has no TensileLibrary_lazy_gfx950.dat".
std::string folder_lack_in_words(const FolderFit& fit, const TargetId& gpu);
// What mends a gap in the folder where it is the library's search that has gone wrong, and not its build.
std::optional<std::string> folder_search_fix(const KernelFolder& folder, const FolderFit& fit);
// "holds code object v6, which HIP 6.1.40091 does not load".
std::string load_gap_in_words(const LoadGap& gap);
// "loses gfx90a in 1 of its 2 bundles, which lack the gfx1030 before it".
std::string obstruction_in_words(const Obstruction& obstruction, const TargetId& gpu);
// "has kernels that need PCIe atomics, which this gfx1100 lacks".
std::string refused_kernels_in_words(const Loading& kernels, const Runtime& runtime, const TargetId& gpu);
// "HIP 6.1.40091", or "HIP 6.4" where the patch is not known.
std::string describe_hip(const Version& hip);

}  // namespace rocmprobe
