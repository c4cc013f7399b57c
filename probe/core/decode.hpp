#pragma once

#include <string>
#include <string_view>

namespace rocmprobe {

// Text as people save it, made plain: UTF-16 and UTF-32 become UTF-8, every line end becomes \n, odd
// spaces become spaces, and byte order marks and terminal colour codes go.
std::string decode_text(std::string_view bytes);

}  // namespace rocmprobe
