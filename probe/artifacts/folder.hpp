// Listing a folder and all below it.
#pragma once

#include "formats/containers/container.hpp"
#include "host/files.hpp"

namespace rocmprobe {

struct FolderMember {
  Member member;
  std::string location;  // with links resolved
  FileStatus status;
};

// All that lies below the folder at `location`, depth first. A link that leads out of it is followed, and each folder
// comes once. Throws Unreadable if the folder itself cannot be listed.
std::vector<FolderMember> list_below(const Machine& machine, const std::string& location);

}  // namespace rocmprobe
