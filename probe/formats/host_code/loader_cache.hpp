// /etc/ld.so.cache, which ldconfig writes.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace rocmprobe {

// Each library's name and its paths, the best first. Variants for particular CPUs are left out. Throws Unreadable for
// any other file.
using LoaderCache = std::multimap<std::string, std::string>;
LoaderCache read_loader_cache(std::string_view bytes);

}  // namespace rocmprobe
