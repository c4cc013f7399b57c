// Taking stock of the GPU code in files and folders. Nothing is run, loaded or written.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

// Refuses a path that does not exist.
Inventory scan_paths(const Strings& paths, const ScanOptions& options);

}  // namespace rocmprobe
