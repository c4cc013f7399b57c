// One reply for each CMake function.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"

namespace rocmprobe {

// CMake code, even for a call that is refused.
std::string answer(const Call& call);

}  // namespace rocmprobe
