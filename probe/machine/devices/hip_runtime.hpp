// The real HIP runtime as a source. It may hang or crash, so this program is started again to load it.
#pragma once

#include "host/process.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

struct RuntimeAnswer {
  std::optional<Version> version;  // may be known even if listing the devices then failed
  std::vector<Device> devices;     // masks and overrides already applied
  std::optional<Message> problem;  // to follow "the HIP runtime"
  bool is_gpu_unsupported = false;
};

enum class RuntimeQuestion { version, devices, devices_without_hip_mask };

RuntimeAnswer ask_hip_runtime(const std::string& library, RuntimeQuestion question, double timeout_seconds,
                              RunLog* runs);

// Each program calls this first. If it was started to load the runtime, it does that and exits.
void serve_if_asked_for_hip(const Strings& arguments);

}  // namespace rocmprobe
