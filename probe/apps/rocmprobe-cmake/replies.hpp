// One reply for each CMake function.
#pragma once

#include "apps/rocmprobe-cmake/audit_calls.hpp"

namespace rocmprobe {

// CMake code, even for a call that is refused.
std::string answer(Call& call, const AuditCalls* audit);

}  // namespace rocmprobe
