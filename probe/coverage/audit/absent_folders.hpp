// Libraries that are shipped without their kernel folders.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// For each library that needs such a folder, where no PATH has one that it would find. That may ship separately, so the
// audit cannot tell; for an optional library it is a warning. With nothing expected, it finds only a folder that has
// moved out of the library's sight since the baseline. With `has_losses`, the comparison has already failed.
Findings absent_folder_findings(const Inventory& inventory, const TargetIds& expected,
                                const Inventory* baseline = nullptr, bool has_losses = false);

}  // namespace rocmprobe
