// Architectures in the names of files and folders.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct ArchInName {
  std::string pattern;  // the name, with '*' in place of each architecture
  // The last one, in lower case: gfx90a, gfx11-generic, or a family such as gfx110x. It may be empty.
  std::string processor;
};
ArchInName find_arch_in_name(std::string_view name);

// How closely such an architecture names a processor: 0 for not at all, and most for its own name.
std::size_t closeness(std::string_view named, const std::string& processor);

}  // namespace rocmprobe
