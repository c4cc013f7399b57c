// The process between a supervisor and its command. Both hold what is held, so whichever of them is killed, the other
// keeps it until the command's processes have ended. They all become the keeper's children as their parents end.
#pragma once

#include <csignal>
#include <functional>

#include "host/supervise.hpp"

namespace rocmprobe {

// How long a process has to obey SIGTERM, before SIGKILL.
inline constexpr double seconds_to_end = 5;

struct KeeperReport {
  int start_error = 0;  // errno, if the command did not start
  int status = 0;       // as wait() gives it
  bool has_leftovers = false;
};

struct KeeperOrders {
  int supervisor = 0;
  int report_pipe = -1;  // gets one KeeperReport, and the supervisor SIGCHLD
  sigset_t awaited{};    // these are blocked
  std::function<std::error_code()> become_command;
};

// It passes signals on to the command. It ends the leftovers if a signal has ended that, or at SIGTERM after its
// report.
[[noreturn]] void be_keeper(const KeeperOrders& orders, const KeptResource& resource);

// The next of these blocked signals, or 0 after so long.
int next_signal(const sigset_t& awaited, double seconds);

}  // namespace rocmprobe
