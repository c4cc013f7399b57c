// Starting a child process, and learning whether its program could be run.
#pragma once

#include <functional>
#include <system_error>

namespace rocmprobe {

struct Forked {
  int pid = -1;
  std::error_code error;  // if set, there is no child
};

// The child calls `become`, which returns only if its program cannot be run. We wait for that, for the exec, or until
// it closes `starting`. The child is killed if we are.
Forked fork_child(const std::function<std::error_code(int starting)>& become);

}  // namespace rocmprobe
