// Standard output and error, and the other places where people read our words.
#pragma once

#include <string>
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
// To the controlling terminal, if there is one. A job in the background is not stopped by it.
std::error_code print_to_terminal(std::string_view text);
// To the end of a file that others add to as well.
std::error_code print_to_log(const std::string& path, std::string_view text);

bool is_terminal(Stream stream);
// On a terminal that has colours, and not under NO_COLOR.
bool wants_colour(Stream stream);

}  // namespace rocmprobe
