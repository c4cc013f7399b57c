// Shell patterns, for file names and for kernel names.
#pragma once

#include <string>
#include <string_view>

namespace rocmprobe {

// '*' also matches a slash and a leading dot.
bool matches_glob(const std::string& text, const std::string& glob);
// Whether the text has no character that a glob gives a meaning to.
bool is_literal_glob(std::string_view glob);
// The glob that matches only this text.
std::string escape_glob(std::string_view text);

}  // namespace rocmprobe
