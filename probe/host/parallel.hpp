// Work on several cores. The CMake helper runs beside the compilers of a build, and has one_core.cpp for this.
#pragma once

#include <cstddef>
#include <functional>

namespace rocmprobe {

// Those that this process may run on, up to 16.
std::size_t core_count();

// Calls `work` with 0 to count - 1, on this thread and on any idle core. `work` may call this again. If calls throw,
// so does this, with the exception of the lowest number: the one that a plain loop would end with.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace rocmprobe
