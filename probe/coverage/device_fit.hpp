// What a fit leaves out, since GPUs of one architecture differ in it: the GPUs around one, and its link to the host.
#pragma once

#include "coverage/fit.hpp"

namespace rocmprobe {

// The other architectures that the runtime drives, in each bundle's order of loading.
struct Neighbours {
  TargetIds before;
  TargetIds after;
  std::size_t managed_bundles = 0;  // of all the files; not counted for a GPU that has no neighbour
};
Neighbours neighbours_of(const Inventory& inventory, const std::vector<Device>& devices, std::size_t number);

// Code that a file has for the GPU, and that is lost because it has none for another.
struct Obstruction {
  Loading loading{};
  TargetId other{};
  bool is_after_other = false;
  bool stops_process = false;  // and else only `lost` of the `bundles` that have the GPU fail
  std::size_t lost = 0;
  std::size_t bundles = 0;
  bool loses_managed_variable = false;
};

struct DeviceFit {
  const Binary* file = nullptr;
  Obstruction obstruction{};
  Loading kernels{};  // whether all of its kernels can be launched, going by the arguments that they take
};

DeviceFit device_fit_of(const Inventory& inventory, const UnitFits& fits, const Device& device,
                        const Neighbours& neighbours);

// Whether the files must be read with their hidden arguments for that.
bool needs_hidden_arguments(const std::vector<Device>& devices, const std::vector<Runtime>& runtimes);

}  // namespace rocmprobe
