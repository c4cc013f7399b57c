// The sources of devices.
#pragma once

#include "machine/devices/hip_runtime.hpp"
#include "machine/devices/kfd.hpp"

namespace rocmprobe {

struct RuntimeTools {
  std::string hip_library;  // each empty if it was not found
  std::string rocminfo;
  std::string forbidden;  // why nothing may be loaded or run; empty if it may
  double timeout_seconds = 0;
  RunLog* runs = nullptr;
};

struct Discovery {
  Devices devices;
  std::optional<RuntimeAnswer> runtime;  // if HIP was asked on the way
  bool from_live_kfd = false;
};

// What a source of devices works from.
struct DeviceInputs {
  const Machine& machine;
  const std::string& from;  // the value of --devices-from
  const std::optional<StackVersion>& stack;
  const KfdAnswer& kfd;       // blank unless the source reads the kernel
  const RuntimeTools& tools;  // without paths unless it runs the runtime
};

enum class RunsRuntime { never, if_kernel_cannot_tell, always };

struct DeviceSource {
  std::string_view name;  // empty for a saved topology or saved output
  bool reads_kernel;
  RunsRuntime runs;
  Discovery (*list)(const DeviceInputs& inputs);
};

const DeviceSource& device_source(std::string_view from);
bool runs_runtime(const DeviceSource& source, const KfdAnswer& kfd);

}  // namespace rocmprobe
