#pragma once

#include <chrono>

namespace rocmprobe {

using Clock = std::chrono::steady_clock;

inline Clock::time_point seconds_from_now(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

void pause_for(double seconds);

}  // namespace rocmprobe
