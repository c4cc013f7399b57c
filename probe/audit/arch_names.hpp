// Architectures in the names of files and folders.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct ArchInName {
  std::string pattern;  // the name, with '*' in place of each architecture
  std::string
      processor;  // the last one, in lower case: gfx90a, gfx11-generic, or a family such as gfx110x; may be empty
};
ArchInName find_arch_in_name(std::string_view name);

}  // namespace rocmprobe
