// What /proc says of other processes. One that is gone, or hidden from us, has no status.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct ProcessStatus {
  int parent = 0;
  bool is_stopped = false;  // as by Ctrl-Z
};
std::optional<ProcessStatus> process_status(int process);

// Our parent, its parent, and so on.
std::vector<int> our_ancestors();

Strings process_command(int process);
// The name of its user, or else the number. Empty if that cannot be told.
std::string process_user(int process);

}  // namespace rocmprobe
