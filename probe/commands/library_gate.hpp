// The step of the gate that asks the libraries that a project needs, and the report's warning on rocBLAS.
#pragma once

#include "build/targets/gate.hpp"

namespace rocmprobe {

// An AskLibraries.
std::vector<MaybeObstacle> library_obstacles(const Survey& survey, const Strings& names, const TargetIds& targets,
                                             bool only_warn, Findings& findings);

// For each kind of usable GPU that the install's rocBLAS lacks. The survey must have the devices.
Findings rocblas_warnings(const Survey& survey);

}  // namespace rocmprobe
