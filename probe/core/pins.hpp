// The ROCm version in a pin: a URL, an image, a package or a job's name, as CI files spell them.
#pragma once

#include <vector>

#include "core/version.hpp"

namespace rocmprobe {

// One version if the pin is clear. More if it names several, or has digits that read in two ways.
std::vector<WrittenVersion> versions_in_pin(std::string_view text);

// Whether a package of this name, in lower case, has ROCm's version as its own.
bool has_rocms_version(std::string_view package);

}  // namespace rocmprobe
