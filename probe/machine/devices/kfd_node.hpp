// One node's `properties` file in the kernel's KFD topology.
#pragma once

#include "machine/devices/device.hpp"
#include "machine/devices/pci_bus.hpp"

namespace rocmprobe {

struct KfdNode {
  std::string problem;  // if set, nothing else holds
  bool is_gpu = false;
  Device device;  // old kernels leave its processor empty
  PciPlace place;
};

KfdNode parse_kfd_node(std::string_view properties);

}  // namespace rocmprobe
