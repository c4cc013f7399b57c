// Files and packages that are named for a GPU and have no GPU code, beside their like for other GPUs that have some.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// Leaves out what lies in the packages that have failed already.
Findings empty_variant_findings(const Inventory& inventory, const TargetIds& expected, const Strings& failed_packages);

}  // namespace rocmprobe
