#include "apps/rocmprobe-cmake/library_calls.hpp"

#include "commands/library_gate.hpp"

namespace rocmprobe {

AskLibraries linked_library_gate() { return library_obstacles; }

DescribeLibraries linked_library_reader() { return describe_libraries; }

}  // namespace rocmprobe
