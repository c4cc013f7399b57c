// Standard output and error.
#pragma once

#include <string_view>

namespace rocmprobe {

enum class Stream { out = 1, err = 2 };

// Call first. A closed stream or a vanished reader then shows as a failed write, not as a signal or as
// output that lands in the next file that we open.
void prepare_console();

// Writes all of `text`, and returns the errno value of a failure, or 0.
int write_all(int descriptor, std::string_view text);
inline int print(Stream stream, std::string_view text) { return write_all(static_cast<int>(stream), text); }

bool is_terminal(Stream stream);
// On a terminal that has colours, and not under NO_COLOR.
bool wants_colour(Stream stream);

}  // namespace rocmprobe
