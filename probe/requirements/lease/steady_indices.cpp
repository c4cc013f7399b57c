#include "requirements/lease/steady_indices.hpp"

#include <map>

#include "host/path.hpp"
#include "machine/devices/kfd.hpp"

namespace rocmprobe {

std::optional<std::string> mask_for_steady_indices(const Machine& machine, const Devices& devices) {
  const auto has_index = [](const Device& device) { return device.drivable || device.keeps_index; };
  if (all_of(devices.all, has_index)) return std::nullopt;
  // This mask counts the GPUs whose device nodes can be opened.
  std::map<std::uint64_t, std::size_t> positions;
  for (const Device& device : read_kfd(machine).devices.all) {
    if (!is_absolute(device.hidden_by)) positions.emplace(device.render_minor, positions.size());
  }
  std::map<std::uint64_t, std::string> by_hip_index;
  for (const Device& device : devices.all) {
    if (!has_index(device) || !is_member({"", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"}, device.hidden_by))
      continue;
    const auto index = parse_unsigned(device.mask_entry);
    const auto position = positions.find(device.render_minor);
    if (!index || device.render_minor == 0 || position == positions.end()) return std::nullopt;
    by_hip_index[*index] = std::to_string(position->second);
  }
  Strings entries;
  for (const auto& entry : by_hip_index) entries.push_back(entry.second);
  return "ROCR_VISIBLE_DEVICES=" + join(entries, ",");
}

}  // namespace rocmprobe
