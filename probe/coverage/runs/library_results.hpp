// One line for each library that matters to a GPU, and for each runtime.
#pragma once

#include "coverage/runs/runs.hpp"

namespace rocmprobe {

// The audit has the usage's inventory.
std::vector<LibraryResult> library_results(const Audit& audit, const GpuUsage& usage, const TargetId& gpu);

// "has no gfx950", "has no kernels for gfx950 in FOLDER".
std::string gap_detail(const Inventory& inventory, const Unit& unit, const Gap& gap);

}  // namespace rocmprobe
