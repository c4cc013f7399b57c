// Running a user's command in our place, while we stay alive to hold something for it.
#pragma once

#include <functional>
#include <system_error>

#include "core/text.hpp"

namespace rocmprobe {

// Something that the system takes back when the last process that holds it ends.
struct KeptResource {
  std::function<void()> share;  // makes the calling process, a copy of this one, hold it too
  std::function<bool(int process)> is_used_by;
};

// As replace_process(), but the command is our descendant, and gets the signals that are sent to us. We end as it does,
// by the same status or signal. Returns only if it cannot be started.
//
// If a signal ends the command or us, even SIGKILL, all that the command has started is ended before `resource` is
// free. Otherwise that goes on, and a process of ours stays in the background for as long as it uses `resource`.
std::error_code end_with_process(const Strings& command, const Strings& variables, const KeptResource& resource);

// Ends this process as SIGTERM does.
[[noreturn]] void end_by_signal();

}  // namespace rocmprobe
