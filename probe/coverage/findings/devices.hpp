// The findings that only one GPU, or its place among the others, explains.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

// `status` is not ok. `mask` says how to hide the other GPU.
Finding obstruction_finding(const DeviceFit& fit, const Runtime& runtime, const Device& device, Status status,
                            const std::optional<Message>& mask);
Finding refused_kernels_finding(const DeviceFit& fit, const Runtime& runtime, const Device& device);
// Why code for the architecture that an override names may not work on the GPU.
std::optional<Finding> override_finding(const Device& device);
// Only for a GPU of this machine.
std::optional<Finding> temporary_folder_error(const Runtime& runtime, const Device& device);

}  // namespace rocmprobe
