// Joining libraries whose code was split off to the kpack archives that hold it.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

// The archives on disk that the library's search paths lead to.
Strings kpack_files_for(const AuditedFile& library);

// Gives each such library its bundles, from the inventory's archives. An archive that no library refers to is loose
// code, and gets bundles of its own.
void link_kpack_archives(Inventory& inventory);

}  // namespace rocmprobe
