#pragma once

#include <string>
#include <string_view>

namespace rocmprobe {

// Every line end becomes \n, odd spaces become spaces, and byte order marks and terminal colour codes are removed.
std::string plain_text(std::string_view text);

// A file as people save it, as plain text. All that we parse is ASCII, which UTF-16 and UTF-32 only pad and mark.
std::string decode_text(std::string_view bytes);

}  // namespace rocmprobe
