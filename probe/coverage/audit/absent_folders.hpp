// Libraries that are shipped without their kernel folders.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// A warning for each library that needs such a folder, where no PATH has one.
Findings absent_folder_warnings(const Inventory& inventory, const TargetIds& expected);

}  // namespace rocmprobe
