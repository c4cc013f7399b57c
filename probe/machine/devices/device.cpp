#include "machine/devices/device.hpp"

#include <utility>

namespace rocmprobe {

Devices without_devices(DeviceStatus status, const std::string& source, Finding reason) {
  return {status, source, {}, {std::move(reason)}};
}

Devices source_failed(const std::string& source, const Message& problem, const Message& fix) {
  return without_devices(DeviceStatus::failed, source,
                         warning(Code::devices_failed, "the GPUs are unknown: " + problem, fix, source));
}

const Finding& why_none(const Devices& devices) {
  // Each step that leaves no GPU says so, and the steps after it have nothing to add.
  return devices.findings.at(devices.findings.size() - 1);
}

bool is_known(DeviceStatus status) {
  return status != DeviceStatus::no_access && status != DeviceStatus::failed && status != DeviceStatus::skipped;
}

std::string status_name(DeviceStatus status) {
  static constexpr const char* names[] = {"ok", "no-driver", "no-gpu", "hidden", "no-access", "failed", "skipped"};
  return names[static_cast<std::size_t>(status)];
}

std::string absence_in_words(DeviceStatus status) {
  return (is_known(status) ? "none (" : "unknown (") + status_name(status) + ")";
}

std::vector<Device> visible_devices(const Devices& devices) {
  std::vector<Device> visible;
  for (const Device& device : devices.all) {
    if (!device.index) continue;
    if (*device.index >= visible.size()) visible.resize(*device.index + 1);
    visible[*device.index] = device;
  }
  return visible;
}

std::vector<Device> drivable_devices(const Devices& devices) {
  std::vector<Device> drivable = visible_devices(devices);
  erase_where(drivable, [](const Device& device) { return !device.drivable; });
  return drivable;
}

Strings visible_archs(const Devices& devices) {
  Strings archs;
  for (const Device& device : visible_devices(devices)) add_distinct(archs, device.id.processor);
  return archs;
}

std::string summarise(const std::vector<Device>& devices) {
  Strings runs;
  for (std::size_t first = 0, end = 0; first < devices.size(); first = end) {
    while (end < devices.size() && devices[end].id.processor == devices[first].id.processor) ++end;
    runs.push_back((end - first > 1 ? std::to_string(end - first) + " x " : "") + devices[first].id.processor);
  }
  return runs.empty() ? "no GPU" : join(runs, ", ");
}

std::string hip_mask_for(const std::vector<Device>& devices) {
  Strings entries;
  for (const Device& device : devices) entries.push_back(device.mask_entry);
  return "HIP_VISIBLE_DEVICES=" + join(entries, ",");
}

std::optional<bool> is_virtual_function(std::uint64_t pci_id) {
  switch (pci_id) {
    case 0x74b5:  // MI300X VF
    case 0x75b0:  // MI350X VF
    case 0x75b3:  // MI355X VF
      return true;
    case 0x738c:  // MI100
    case 0x7408:  // MI250X
    case 0x740c:  // MI250
    case 0x740f:  // MI210
    case 0x74a0:  // MI300A
    case 0x74a1:  // MI300X
    case 0x74a2:  // MI308X
    case 0x74a5:  // MI325X
    case 0x75a0:  // MI350X
    case 0x75a3:  // MI355X
      return false;
    default:
      return std::nullopt;
  }
}

}  // namespace rocmprobe
