// CMake's generator expressions, as far as they decide flags, sources and libraries. CMake itself evaluates them only
// after the configure, when it is too late to warn.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct GenexContext {
  std::string language;  // the one being compiled
  std::string compiler_id;
  std::string configuration;
  bool unknown_holds = false;  // what a condition that cannot be evaluated counts as
};

// An expression that cannot be evaluated stays in the result, shortened to "$<NAME>".
std::string evaluate_genex(std::string_view text, const GenexContext& context);

}  // namespace rocmprobe
