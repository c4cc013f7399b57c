// Whether a library's kernel folder serves a GPU.
#pragma once

#include "artifacts/kernel_folder.hpp"
#include "coverage/loading.hpp"

namespace rocmprobe {

struct FolderFit {
  // With those before `unread`, the folder still serves the GPU.
  enum Lack {
    nothing,
    source_kernels,  // which only some calls need
    shared_code,     // the same: `file` is for every GPU, and has none for this one
    unread,          // `file`, or with none the folder itself
    folder,
    subfolder,
    index,        // `file`
    index_below,  // the same, and the GPU has a subfolder that the library does not enter
    code,
    part_data,  // `file` is the first part that the index names and that is incomplete
    part_code
  };
  Lack lack = nothing;
  std::string file{};
  std::size_t more_files = 0;  // that the index names, and that are missing too
  Unreadable problem{};
  Loading loading{};
  std::string name{};  // of the folder
};

Truth serves(const FolderFit& fit);

FolderFit folder_fit_of(const KernelFolder& folder, const TargetId& gpu, const Runtime& runtime);

// Whether another folder stands in for this one: their paths differ only by an architecture, and its is the GPU's.
bool is_for_other_gpus(const std::vector<KernelFolder>& folders, std::size_t number, const TargetId& gpu);

}  // namespace rocmprobe
