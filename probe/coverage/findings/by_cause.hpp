// The findings on one unit that have a cause of their own, and a file of their own here.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

Findings kernel_folder_findings(const KernelFolder& folder, const UnitFits& fits, Standard standard);
// Code that a runtime refuses, or may refuse.
Findings load_findings(const UnitFits& fits, Standard standard);
// Those that are particular to a library whose code is in kpack archives.
Findings kpack_findings(const CoverageView& view, const UnitFits& fits);
// Files that their pool covers for, though their names suggest that they should serve a GPU themselves.
Findings pool_file_findings(const Inventory& inventory, const UnitFits& fits, Standard standard);

}  // namespace rocmprobe
