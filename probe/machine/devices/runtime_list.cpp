#include "machine/devices/runtime_list.hpp"

#include <algorithm>

#include "machine/devices/visibility.hpp"

namespace rocmprobe {

Devices listed_by_runtime(const Machine& machine, const RuntimeAnswer& runtime, const std::string& library) {
  Devices devices{DeviceStatus::ok, library, runtime.devices, {}};
  number_devices(devices);
  // Under a mask, the runtime has listed one GPU for each of its first entries.
  const Strings entries = hip_mask_entries(machine);
  for (std::size_t i = 0; i < entries.size() && i < devices.all.size(); ++i) devices.all[i].mask_entry = entries[i];
  return devices;
}

Findings compare_with_runtime(const Devices& kfd, const RuntimeAnswer& runtime, const std::string& library) {
  const std::vector<Device> expected = drivable_devices(kfd);
  const auto differ = [&library](const std::string& listed, const std::string& of_kfd, const char* fix) {
    return Findings{warning(Code::runtime_devices_differ,
                            "the HIP runtime lists " + listed + ", where the kernel's topology gives " + of_kfd,
                            std::string("programs get the runtime's list, as does --devices-from hip; ") + fix,
                            library)};
  };
  if (summarise(expected) != summarise(runtime.devices))
    return differ(summarise(runtime.devices), summarise(expected), "a GPU that it lacks needs a newer ROCm");
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const TargetId& listed = runtime.devices[i].id;
    if (features_agree(listed, expected[i].id)) continue;
    return differ(to_string(listed), to_string(expected[i].id),
                  "check HSA_XNACK and amdgpu.noretry, or build without naming the feature");
  }
  return {};
}

Devices as_runtime_decides(const Machine& machine, const Devices& kfd, const RuntimeAnswer& runtime,
                           const std::string& library) {
  Devices devices = listed_by_runtime(machine, runtime, library);
  Strings unmatched;
  for (const Device& device : runtime.devices) unmatched.push_back(device.id.processor);
  for (Device device : visible_devices(kfd)) {
    if (const auto match = std::find(unmatched.begin(), unmatched.end(), device.id.processor);
        match != unmatched.end()) {
      unmatched.erase(match);
      continue;
    }
    device.index = devices.all.size();
    device.drivable = false;
    devices.all.push_back(device);
  }
  return devices;
}

void drop_refuted_warnings(const Devices& usable, Devices& kfd) {
  for (const Device& driven : drivable_devices(usable)) {
    const auto is_refuted = [&driven](const Finding& finding) {
      if (finding.code == Code::xnack_refused) return driven.id.xnack == FeatureState::on;
      return finding.code == Code::device_not_drivable && is_member(finding.archs, driven.id.processor);
    };
    erase_where(kfd.findings, is_refuted);
    for (Device& device : kfd.all) device.drivable = device.drivable || device.id.processor == driven.id.processor;
  }
}

}  // namespace rocmprobe
