// The starting points of each PATH of `runs`.
#pragma once

#include "artifacts/starts/path_reading.hpp"

namespace rocmprobe {

// Refuses a path that does not exist, and is not the name of a program on PATH. A file that the globs match is no
// starting point, and is marked where it is needed.
StartingPoints find_starting_points(LoadTools& tools, const Strings& paths);

}  // namespace rocmprobe
