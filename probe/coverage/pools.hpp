// Which code object files serve the GPUs together.
#pragma once

#include "coverage/units.hpp"

namespace rocmprobe {

// A code object file for one processor, or a pack.
bool is_pooled(const Binary& file);

// `is_left_out` has an entry for each binary.
std::vector<Unit> code_object_pools(const Inventory& inventory, const std::vector<bool>& is_left_out);

}  // namespace rocmprobe
