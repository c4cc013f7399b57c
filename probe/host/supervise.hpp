// Running a user's command in our place, while we stay alive to hold something for it.
#pragma once

#include <system_error>

#include "core/text.hpp"

namespace rocmprobe {

// As replace_process(), but the command is our child. It gets the signals that are sent to us, and is killed if we are.
// We end as it does, by the same status or signal. Returns only if it cannot be started.
std::error_code end_with_process(const Strings& command, const Strings& variables);

// Ends this process as SIGTERM does.
[[noreturn]] void end_by_signal();

}  // namespace rocmprobe
