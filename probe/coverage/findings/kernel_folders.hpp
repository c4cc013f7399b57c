// The findings on libraries' kernel folders.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

Findings kernel_folder_findings(const KernelFolder& folder, const UnitFits& fits, Standard standard);

}  // namespace rocmprobe
