// The table of commands, and their options.
#pragma once

#include "apps/rocmprobe/answers.hpp"

namespace rocmprobe {

// Refuses bad usage. `invocation` then still holds the command and the format, which decide what a failure prints.
void parse_command_line(const Strings& arguments, Invocation& invocation);

// Runs the invocation's command. Refuses a format that it does not have.
Answer answer_command(const Options& options, Invocation invocation);

}  // namespace rocmprobe
