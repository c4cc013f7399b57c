// A copy of the old release that was left beside the new one pairs first, and would hide what the new one lost.
#pragma once

#include "coverage/audit/compared_files.hpp"
#include "coverage/audit/losses.hpp"

namespace rocmprobe {

// `pairs` has the counterpart of each file in `before`.
std::vector<Loss> losses_behind_leftovers(const Releases& releases, const ComparedFiles& before,
                                          const ComparedFiles& after,
                                          const std::vector<std::optional<std::size_t>>& pairs);

}  // namespace rocmprobe
