// Shell patterns, for file names and for kernel names.
#pragma once

#include <string>
#include <string_view>

namespace rocmprobe {

inline constexpr std::string_view glob_characters = "*?[\\";

// '*' also matches a slash and a leading dot.
bool matches_glob(const std::string& text, const std::string& glob);
// The glob that matches only this text.
std::string escape_glob(std::string_view text);

}  // namespace rocmprobe
