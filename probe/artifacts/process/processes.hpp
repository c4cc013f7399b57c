// What each PATH of `runs` loads.
#pragma once

#include "artifacts/process/loader.hpp"

namespace rocmprobe {

struct Processes {
  std::vector<Process> all;  // the named files, and then the folders
  Strings kernel_folders;    // in the folders, where a library may or may not look for them
  std::size_t ignored_files = 0;
};

// Refuses a path that does not exist. A file that the globs match is no starting point, and is marked where it is
// needed.
Processes load_paths(InstalledFiles& files, const Strings& paths, const Strings& ignored);

}  // namespace rocmprobe
