// A release may be there both packed and unpacked. Either copy may be a leftover that hides what the other lost.
#pragma once

#include "coverage/audit/compared_files.hpp"
#include "coverage/audit/losses.hpp"

namespace rocmprobe {

std::vector<Loss> losses_of_each_copy(const Releases& releases, const ComparedFiles& before,
                                      const ComparedFiles& after);

// The packed files whose only counterpart is an unpacked copy of another package's file.
std::vector<Loss> losses_of_whole_packages(const Releases& releases, const ComparedFiles& all_before,
                                           const ComparedFiles& all_after);

}  // namespace rocmprobe
