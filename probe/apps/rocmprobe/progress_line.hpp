#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "host/clock.hpp"

namespace rocmprobe {

// One line on a terminal, which appears only once the audit has taken a while, and is wiped at the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // From any thread.
  void advance(const std::string& file, std::size_t bytes);

 private:
  std::mutex mutex_;
  Clock::time_point next_ = seconds_from_now(0.5);
  std::uint64_t bytes_ = 0;
  bool shown_ = false;
};

}  // namespace rocmprobe
