// Shared libraries loaded at run time. They stay loaded: GPU runtimes do not survive being unloaded.
#pragma once

#include <string>

namespace rocmprobe {

struct Library {
  void* handle = nullptr;
  std::string error;  // the loader's words, if there is no handle
};

Library load_library(const std::string& name);
bool is_library_loaded(const std::string& name);
void* find_address(const Library& library, const char* symbol);

template <class Function>
Function* find_function(const Library& library, const char* symbol) {
  return reinterpret_cast<Function*>(find_address(library, symbol));
}

}  // namespace rocmprobe
