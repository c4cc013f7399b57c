// What to say of the places that could not be read.
#pragma once

#include "core/finding.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

std::string fault_fix(const Fault& fault);
// One for each place.
Findings fault_warnings(const Faults& faults);

}  // namespace rocmprobe
