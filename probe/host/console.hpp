// Standard output and error.
#pragma once

#include <string_view>
#include <system_error>

namespace rocmprobe {

enum class Stream { out, err };

// Call first. A closed stream or a vanished reader then shows as a failed write, not as a signal or as
// output that lands in the next file that we open.
void prepare_console();

// From now on, only print() reaches standard output. What a loaded library writes there goes to standard error.
void keep_output_apart();

std::error_code print(Stream stream, std::string_view text);

bool is_terminal(Stream stream);
// On a terminal that has colours, and not under NO_COLOR.
bool wants_colour(Stream stream);

}  // namespace rocmprobe
