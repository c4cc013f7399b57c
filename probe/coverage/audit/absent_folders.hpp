// Libraries that are shipped without their kernel folders.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// A warning for each library that needs such a folder, where no PATH has one. If a link on the way to it leads
// nowhere, the audit cannot tell.
Findings absent_folder_findings(const Inventory& inventory, const TargetIds& expected);

}  // namespace rocmprobe
