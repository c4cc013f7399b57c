#pragma once

#include "core/target_id.hpp"

namespace rocmprobe {

// The fix for code that holds some targets and lacks others. The list in it is one that the gate takes.
std::string rebuild_advice(const TargetIds& held, const TargetIds& lacking);

}  // namespace rocmprobe
