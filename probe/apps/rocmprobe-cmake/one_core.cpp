// What the helper has in place of host/parallel.cpp.
#include "host/parallel.hpp"

namespace rocmprobe {

std::size_t core_count() { return 1; }

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t number = 0; number < count; ++number) work(number);
}

}  // namespace rocmprobe
