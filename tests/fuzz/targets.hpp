// One entry point for each parser that we wrote. libFuzzer drives them, and the unit tests replay what it found.
#pragma once

#include <string_view>

namespace rocmprobe {

using FuzzTarget = void (*)(std::string_view bytes);

// nullptr for a name that is no target's.
FuzzTarget find_fuzz_target(std::string_view name);

}  // namespace rocmprobe
