// Images of file systems and of disks. They may hold GPU code, and we only name them.
#pragma once

#include "bytes/input.hpp"

namespace rocmprobe {

// Such as "an XFS file system". It leaves the input at its start.
std::optional<std::string_view> kind_of_disk_image(Input& file);

}  // namespace rocmprobe
