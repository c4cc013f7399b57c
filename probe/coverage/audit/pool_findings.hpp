// Files that their pool covers for, though their names suggest that they should serve a GPU themselves.
#pragma once

#include "core/finding.hpp"
#include "coverage/audit/units.hpp"

namespace rocmprobe {

Findings pool_file_findings(const Inventory& inventory, const Unit& pool, const TargetIds& expected);

}  // namespace rocmprobe
