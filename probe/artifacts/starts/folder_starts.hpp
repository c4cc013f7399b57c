// The starting points in a folder.
#pragma once

#include "artifacts/starts/path_reading.hpp"

namespace rocmprobe {

// With `programs`, which have started, the folder's libraries and Python packages are their plugins.
void add_folder(const PathReading& reading, const std::vector<Loader>& programs);

}  // namespace rocmprobe
