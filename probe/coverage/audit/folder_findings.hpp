// The findings on libraries' kernel folders.
#pragma once

#include "coverage/audit/unit_verdict.hpp"

namespace rocmprobe {

// "has no kernels for gfx950 in FOLDER (it has no ...)", to follow the library's name.
std::string kernel_gap_in_words(const KernelFolder& folder, const Gap& gap);

Findings kernel_folder_findings(const KernelFolder& folder, const UnitVerdict& verdict);

// For each library that needs such a folder, where no PATH has one.
Findings absent_folder_warnings(const Inventory& inventory, const TargetIds& expected);

}  // namespace rocmprobe
