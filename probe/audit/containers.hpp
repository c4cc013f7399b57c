// Reading any file by its content, and whatever it holds in turn.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

// Adds to the inventory what `bytes` hold. `file` has their name and place, and nothing else yet. A file that was
// named by the user (`is_named`) is not passed over for being of a kind that we do not open.
void scan_bytes(const Span& bytes, const AuditedFile& file, bool is_named, const ScanOptions& options,
                Inventory& inventory);

}  // namespace rocmprobe
