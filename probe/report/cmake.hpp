// Values as CMake code.
#pragma once

#include "machine/value.hpp"

namespace rocmprobe {

// A command that sets the variable to exactly this text, whatever is in it.
std::string cmake_set(const std::string& variable, std::string_view text);

// Sets <prefix>KEY for each known value, and <prefix>keys to every key, known or not.
std::string render_cmake(const Values& values, const std::string& prefix);

}  // namespace rocmprobe
