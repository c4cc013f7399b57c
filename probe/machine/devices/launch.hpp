// Whether each GPU really runs a kernel.
#pragma once

#include "machine/devices/device.hpp"
#include "machine/devices/launch_child.hpp"
#include "machine/devices/pci_bus.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

// A GPU that we list, and where the kernel has it. Under WSL that is not known.
struct LaunchTarget {
  Device device;
  PciPlace place{};
};

struct GpuLaunch {
  std::string name;  // "GPU 1 (gfx942 at 0000:26:00.0)"
  bool has_passed = false;
  std::optional<Finding> error{};  // neither, if the runtime failed before it got to any GPU
  std::string found{};             // the error in a few words
};

struct Launches {
  std::vector<GpuLaunch> gpus;     // one for each that was given
  std::optional<Finding> error{};  // that is about no one GPU
};

// An error, if these options allow no launch.
std::optional<Finding> why_no_launch(const Options& options);

// `gpus` are all the visible ones, in their order. With none, it shows only why the runtime has none.
Launches launch_on_gpus(const Options& options, const HipToLoad& hip, const std::vector<Device>& gpus);
// An answer counts only for the GPU at the address that the runtime gave. There is one for each GPU, and at least one.
Launches judge_launches(const std::vector<LaunchTarget>& gpus, const LaunchAnswers& answers,
                        const std::string& library);

}  // namespace rocmprobe
