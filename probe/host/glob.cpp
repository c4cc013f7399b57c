#include "host/glob.hpp"

#include <fnmatch.h>

namespace rocmprobe {

bool matches_glob(const std::string& text, const std::string& glob) {
  return fnmatch(glob.c_str(), text.c_str(), 0) == 0;
}

bool is_literal_glob(std::string_view glob) { return glob.find_first_of("*?[\\") == std::string_view::npos; }

std::string escape_glob(std::string_view text) {
  std::string glob;
  for (const char c : text) {
    if (!is_literal_glob({&c, 1})) glob += '\\';
    glob += c;
  }
  return glob;
}

}  // namespace rocmprobe
