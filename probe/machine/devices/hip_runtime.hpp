// The real HIP runtime as a source. It is loaded in a child process, since it may hang or crash.
#pragma once

#include "host/process.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

struct RuntimeAnswer {
  std::optional<Version> version;  // may be known even if listing the devices then failed
  std::vector<Device> devices;     // masks and overrides already applied
  std::string problem;             // to follow "the HIP runtime"; empty if all went well
};

enum class RuntimeQuestion { version, devices, devices_without_hip_mask };

RuntimeAnswer ask_hip_runtime(const std::string& library, RuntimeQuestion question, double timeout_seconds,
                              RunLog* runs);

}  // namespace rocmprobe
