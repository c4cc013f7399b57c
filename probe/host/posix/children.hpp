// Starting child processes, and leaving none behind.
#pragma once

#include <functional>
#include <system_error>
#include <vector>

#include "host/cleanup.hpp"

namespace rocmprobe {

struct Forked {
  int pid = -1;
  std::error_code error;  // if set, there is no child
};

// The child calls `become`, which returns only if its program cannot be run. We wait for that, or for the exec. The
// child is killed if we are.
Forked fork_child(const std::function<std::error_code()>& become);

// The child is a copy of this process, which calls `work` and ends. It outlives us.
Forked fork_copy(const std::function<void()>& work);

// Collects the children that have ended, and returns whether any are left.
bool reap_children();

// For a subreaper. Sends SIGTERM, after so many seconds SIGKILL, and waits until no descendant is left but those of
// `spared` and their own.
void end_descendants(double grace_seconds, const std::vector<int>& spared = {});

// Kills and reaps, when it goes, every process started in its lifetime, even one that left its process group.
class ChildReaper {
 public:
  ChildReaper();
  ~ChildReaper();
  ChildReaper(const ChildReaper&) = delete;
  ChildReaper& operator=(const ChildReaper&) = delete;

 private:
  DeferredInterrupts interrupts_;
  std::vector<int> inherited_;  // the children from the shell that became us, as in `rocmprobe > >(tee log)`
};

}  // namespace rocmprobe
