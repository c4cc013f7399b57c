// Listing a folder and all below it.
#pragma once

#include <functional>

#include "formats/containers/container.hpp"
#include "host/files.hpp"

namespace rocmprobe {

struct FolderMember {
  Member member;
  std::string location;  // with links resolved
  FileStatus status;
};

// All that lies below the folder at `location`, depth first. A link that leads out of it is followed, and each folder
// comes once. Throws Unreadable if the folder itself cannot be listed. A member for which `is_left_out` is true is
// neither listed nor entered.
using LeavesOut = std::function<bool(const FolderMember& member)>;
std::vector<FolderMember> list_below(const Machine& machine, const std::string& location,
                                     const LeavesOut& is_left_out = {});

}  // namespace rocmprobe
