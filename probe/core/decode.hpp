// Text as a person sees it.
#pragma once

#include <string>
#include <string_view>

namespace rocmprobe {

// Every line end becomes \n, odd spaces become spaces, and byte order marks and terminal colour codes are removed.
std::string plain_text(std::string_view text);

}  // namespace rocmprobe
