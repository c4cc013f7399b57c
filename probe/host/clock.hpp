#pragma once

#include <ctime>

namespace rocmprobe {

// From an arbitrary start, and never backwards.
inline double seconds_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace rocmprobe
