// Whether a library's kernel folder serves a GPU.
#pragma once

#include "artifacts/kernel_folder.hpp"
#include "coverage/audit/loading.hpp"

namespace rocmprobe {

struct KernelData {
  Truth serves = Truth::yes;
  std::string lack{};         // "it has no index for it". If it serves the GPU, a lack that only some calls meet
  std::string unread_file{};  // if that cannot be told, with its problem
  Unreadable problem{};
  Loading loading{};
  bool has_index = false;
};

KernelData kernel_data_for(const KernelFolder& folder, const TargetId& gpu, const Runtime& runtime);

// Whether another folder stands in for this one: their paths differ only by an architecture, and its is the GPU's.
bool is_for_other_gpus(const std::vector<KernelFolder>& folders, std::size_t number, const TargetId& gpu);

}  // namespace rocmprobe
