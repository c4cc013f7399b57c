// Standard output and error.
#pragma once

#include <string_view>
#include <system_error>

namespace rocmprobe {

enum class Stream { out = 1, err = 2 };

// Call first. A closed stream or a vanished reader then shows as a failed write, not as a signal or as
// output that lands in the next file that we open.
void prepare_console();

std::error_code write_all(int descriptor, std::string_view text);
inline std::error_code print(Stream stream, std::string_view text) { return write_all(static_cast<int>(stream), text); }

bool is_terminal(Stream stream);
// On a terminal that has colours, and not under NO_COLOR.
bool wants_colour(Stream stream);

}  // namespace rocmprobe
