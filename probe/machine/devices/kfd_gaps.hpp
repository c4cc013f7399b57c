// Signs that a copy of the kernel's topology has lost a node.
#pragma once

#include "host/file_search.hpp"

namespace rocmprobe {

// The lowest number that the folder `nodes` should have and lacks. `names` are its nodes, in order.
std::optional<std::uint64_t> first_lost_node(const FileSearch& files, const std::string& nodes, const Strings& names);

}  // namespace rocmprobe
