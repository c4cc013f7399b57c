// The table of the TARGET_ keys.
#pragma once

#include "build/targets/gate.hpp"
#include "machine/value.hpp"

namespace rocmprobe {

Strings target_key_names();
Values target_values(const Gate& gate);
// For one of those keys that has no value.
Finding why_target_key_is_unknown(const Gate& gate, const std::string& key);

}  // namespace rocmprobe
