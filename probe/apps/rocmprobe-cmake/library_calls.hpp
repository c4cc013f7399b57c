// What the helper does during a configure that asks about libraries. These are weak, as build_step() is: the modules
// link a vendored helper with the audit before they ask.
#pragma once

#include "build/targets/request.hpp"
#include "commands/libs.hpp"

namespace rocmprobe {

__attribute__((weak)) AskLibraries linked_library_gate();
__attribute__((weak)) DescribeLibraries linked_library_reader();

// What such a function gives. Throws if it was not linked.
template <class Function>
Function linked(Function (*source)()) {
  if (source == nullptr) refuse(unexpected_failure("this helper was linked without the audit"));
  return source();
}

}  // namespace rocmprobe
