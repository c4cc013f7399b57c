// rocmprobe archs
#pragma once

#include "core/arch.hpp"

namespace rocmprobe {

// The rows that these architectures, families or products name; all of them if there is no name.
std::vector<const Arch*> run_archs(const Strings& arguments);

}  // namespace rocmprobe
