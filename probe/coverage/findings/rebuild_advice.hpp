#pragma once

#include "core/target_id.hpp"

namespace rocmprobe {

// The fix for code that holds some targets and lacks others. The list in it is one that the gate takes. Where
// the build's gate has `chosen` all that is lacking, no list would help.
std::string rebuild_advice(const TargetIds& held, const TargetIds& lacking, const Strings& chosen = {});

// The fix for ROCm's own libraries, where they lack these processors.
std::string rocm_build_advice(const Strings& lacking);

}  // namespace rocmprobe
