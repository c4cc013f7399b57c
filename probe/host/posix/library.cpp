#include "host/library.hpp"

#include <dlfcn.h>

namespace rocmprobe {

Library load_library(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  return {handle, handle == nullptr ? dlerror() : ""};
}

bool is_library_loaded(const std::string& name) { return dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr; }

void* find_address(const Library& library, const char* symbol) {
  return library.handle != nullptr ? dlsym(library.handle, symbol) : nullptr;
}

}  // namespace rocmprobe
