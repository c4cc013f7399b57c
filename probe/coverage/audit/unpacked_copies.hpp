// A release may be there both packed and unpacked. Either copy may be a leftover that hides what the other lost.
#pragma once

#include "coverage/audit/compared_files.hpp"
#include "coverage/audit/losses.hpp"

namespace rocmprobe {

std::vector<Loss> losses_of_each_copy(const Releases& releases, const ComparedFiles& before,
                                      const ComparedFiles& after);

}  // namespace rocmprobe
