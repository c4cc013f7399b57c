// CMake's generator expressions, as far as they decide flags, sources and libraries. CMake itself evaluates them only
// after the configure, when it is too late to warn.
#pragma once

#include "build/project/project.hpp"

namespace rocmprobe {

struct GenexContext {
  Properties compilers;  // CMAKE_<LANG>_COMPILER_ID and CMAKE_<LANG>_COMPILER_VERSION
  std::string language;  // the one being compiled or linked
  std::string configuration;
  bool unknown_holds = false;  // what a condition that cannot be evaluated counts as
  bool is_link = false;
};

// An expression that cannot be evaluated stays in the result, shortened to "$<NAME>".
std::string evaluate_genex(std::string_view text, const GenexContext& context);

}  // namespace rocmprobe
