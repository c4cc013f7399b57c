// The kernel folders among the files of a tree.
#pragma once

#include "artifacts/inventory.hpp"

namespace rocmprobe {

// A file below a PATH that may be part of one.
struct TreeFile {
  std::size_t root = 0;
  std::string path;  // with a slash at its end for a GPU's subfolder
  std::shared_ptr<const Artifact> artifact;
  bool is_ignored = false;
  bool is_broken_link = false;
};

// A folder that is shared out over packages that are named for their architectures is one folder.
std::vector<KernelFolder> gather_kernel_folders(const std::vector<TreeFile>& files, const Inventory& inventory);

}  // namespace rocmprobe
