// HIP gives no index to a GPU that it cannot drive. A program with a newer HIP of its own, as in a PyTorch wheel, would
// count that GPU, and so take our mask to mean other GPUs.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// "ROCR_VISIBLE_DEVICES=1,2", which hides such GPUs from every HIP and changes no index. Nothing if there are none, or
// if the kernel does not list the others.
std::optional<std::string> mask_for_steady_indices(const Machine& machine, const Devices& devices);

}  // namespace rocmprobe
