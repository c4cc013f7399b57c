#pragma once

#include <string>

namespace rocmprobe {

// A C++ symbol's name as it is written in source code. Any other name comes back unchanged.
std::string demangled(const std::string& name);

}  // namespace rocmprobe
