// The names by which files link HIP, and which releases answer to them.
#pragma once

#include "core/load_rules.hpp"

namespace rocmprobe {

// Whether this HIP has a library such as libamdhip64.so.7 or amdhip64_6.dll. A name with no number fits any.
Truth hip_has_library(std::string_view name, const Version& hip);
// Whether it defines a symbol version such as hip_6.4.
bool hip_has_symbol_version(std::string_view name, const Version& hip);

}  // namespace rocmprobe
