// Libraries that no file links, and that one opens as it runs.
#pragma once

#include "artifacts/process/loader.hpp"

namespace rocmprobe {

// Opens the plugins that the loaded libraries are known to look for, and then what the HIP runtime opens by name.
void open_at_run_time(InstalledFiles& files, Loader& loader);

}  // namespace rocmprobe
