// What a kernel folder of an earlier release served, and its counterpart does not.
#pragma once

#include "core/finding.hpp"
#include "coverage/audit/losses.hpp"

namespace rocmprobe {

struct FolderComparison {
  std::vector<Loss> losses;
  Findings doubts;  // where it cannot be told whether a folder still serves a GPU
};

// Takes the losses of files. Where a kernel folder has lost a GPU, one loss takes the place of those of its files.
FolderComparison compare_kernel_folders(const Releases& releases, const std::vector<Loss>& of_files);

}  // namespace rocmprobe
