// The sources of devices, and comparing them with each other.
#pragma once

#include "devices/hip_runtime.hpp"
#include "devices/kfd.hpp"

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
  std::string_view name;  // empty for a saved topology or saved rocminfo output
  bool reads_kernel;
  RunsRuntime runs;
  Discovery (*list)(const DeviceInputs& inputs);
};

const DeviceSource& device_source(std::string_view from);
bool runs_runtime(const DeviceSource& source, const KfdAnswer& kfd);

// A warning if the runtime lists other GPUs than the kernel's topology led us to expect.
Findings compare_with_runtime(const Devices& kfd, const RuntimeAnswer& runtime, const std::string& library);

}  // namespace rocmprobe
