// How to run without changing any file.
#pragma once

#include "coverage/audit/audit.hpp"

namespace rocmprobe {

// Whether it is an error that no choice of GPU gets round.
bool fails_everywhere(const Finding& finding);

// A mask, or else an override within one generation. Empty if neither would work, or none is needed. `alone` is the
// verdict on each of the audit's GPUs, were it the only one.
std::string find_workaround(const Audit& audit, const std::vector<Truth>& alone);

}  // namespace rocmprobe
