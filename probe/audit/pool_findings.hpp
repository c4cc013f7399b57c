// Files that their pool covers for, though their names suggest that they should serve a GPU themselves.
#pragma once

#include "audit/units.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

Findings pool_file_findings(const Inventory& inventory, const Unit& pool, const TargetIds& expected);

}  // namespace rocmprobe
