// The table of the TARGET_ keys.
#pragma once

#include "survey/value.hpp"
#include "targets/gate.hpp"

namespace rocmprobe {

Strings target_key_names();
Values target_values(const Gate& gate);

}  // namespace rocmprobe
