// The kernel's KFD topology as a source of devices.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

struct KfdAnswer {
  Devices devices;  // as ROCr sees them: usable nodes, overrides and ROCR_VISIBLE_DEVICES applied
  // The topology cannot answer, but a runtime might: WSL has none, and old kernels name no architecture.
  bool ask_runtime = false;
};

KfdAnswer read_kfd(const Machine& machine);
// A copy of the topology folder, on this machine. No device node is needed.
Devices read_saved_kfd(const Machine& machine, const std::string& folder);

}  // namespace rocmprobe
