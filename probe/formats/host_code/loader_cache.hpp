// /etc/ld.so.cache, which ldconfig writes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace rocmprobe {

struct CachedLibrary {
  std::string path;
  std::uint64_t kind = 0;  // ldconfig's number for the kind of machine
  bool is_for_some_cpus = false;
};

// Each library's name and its entries, in the cache's order. Throws Unreadable for any other file.
using LoaderCache = std::multimap<std::string, CachedLibrary>;
LoaderCache read_loader_cache(std::string_view bytes);

}  // namespace rocmprobe
