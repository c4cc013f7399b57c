// Choosing a source of devices, and holding the sources against each other.
#pragma once

#include <functional>

#include "devices/device.hpp"
#include "devices/hip_runtime.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

struct RuntimeTools {
  std::string hip_library;  // each empty if it was not found
  std::string rocminfo;
  std::string forbidden;  // why nothing may be loaded or run; empty if it may
  double timeout_seconds = 0;
};

struct Discovery {
  Devices devices;
  std::optional<RuntimeAnswer> runtime;  // if HIP was asked on the way
  bool from_live_kfd = false;
};

// Whether `from`, the value of --devices-from, names a source and not a file.
bool is_source_name(const std::string& from);

// `find_tools` is called only if a runtime must be asked, which keeps the usual case quick.
Discovery discover_devices(const Machine& machine, const std::string& from, const std::optional<StackVersion>& stack,
                           const std::function<RuntimeTools()>& find_tools);

// A warning if the runtime lists other GPUs than the kernel's topology led us to expect.
Findings compare_with_runtime(const Devices& kfd, const RuntimeAnswer& runtime, const std::string& library);

}  // namespace rocmprobe
