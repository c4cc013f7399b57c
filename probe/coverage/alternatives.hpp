// The files of an inventory whose names differ only by a ROCm version.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/rocm_in_name.hpp"

namespace rocmprobe {

// The names of those that this HIP never gets.
inline std::set<std::string> files_for_other_hips(const Inventory& inventory, const Version& hip) {
  Strings names;
  for (const Binary& file : inventory.binaries) names.push_back(file.name);
  for (const HipUser& user : inventory.hip_users) names.push_back(user.file.name);
  return names_for_other_hips(names, hip);
}

}  // namespace rocmprobe
