// Files that their pool covers for, though their names suggest that they should serve a GPU themselves.
#pragma once

#include "coverage/fit.hpp"

namespace rocmprobe {

Findings pool_file_findings(const Inventory& inventory, const UnitFits& fits);

}  // namespace rocmprobe
