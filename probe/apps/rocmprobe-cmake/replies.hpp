// One reply for each CMake function.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"

namespace rocmprobe {

// Refuses a command that the modules do not have.
Reply reply_to(const Call& call);

}  // namespace rocmprobe
