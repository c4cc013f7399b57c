#include "host/glob.hpp"

#include <fnmatch.h>

namespace rocmprobe {

bool matches_glob(const std::string& text, const std::string& glob) {
  return fnmatch(glob.c_str(), text.c_str(), 0) == 0;
}

std::string escape_glob(std::string_view text) {
  std::string glob;
  for (const char c : text) {
    if (glob_characters.find(c) != std::string_view::npos) glob += '\\';
    glob += c;
  }
  return glob;
}

}  // namespace rocmprobe
