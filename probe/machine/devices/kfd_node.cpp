#include "machine/devices/kfd_node.hpp"

#include "core/arch.hpp"

namespace rocmprobe {

KfdNode parse_kfd_node(std::string_view properties) {
  using Number = std::optional<std::uint64_t>;
  Number simd_count;
  Number version;
  Number pci_id;
  Number render_minor;
  Number unique_id;
  Number capability;
  Number domain;
  Number location;
  const std::pair<std::string_view, Number*> wanted[] = {
      {"simd_count", &simd_count}, {"gfx_target_version", &version},
      {"device_id", &pci_id},      {"drm_render_minor", &render_minor},
      {"unique_id", &unique_id},   {"capability", &capability},
      {"domain", &domain},         {"location_id", &location}};

  KfdNode node;
  while (!properties.empty()) {
    const std::string_view line = trim(consume_line(properties));
    const std::string_view key = line.substr(0, line.find_first_of(white_space));
    for (const auto& [name, slot] : wanted) {
      if (key != name) continue;
      const Number value = parse_unsigned(trim(line.substr(key.size())));
      if (!value) node.problem = "has " + in_quotes(line) + " where a number belongs";
      if (value && *slot && *slot != value) node.problem = "gives " + std::string(key) + " twice";
      *slot = value;
    }
  }
  if (!simd_count && node.problem.empty()) node.problem = "has no simd_count line";
  node.is_gpu = simd_count.value_or(0) > 0;
  node.place = {domain, location, pci_id.value_or(0)};

  Device& device = node.device;
  if (const std::uint64_t number = version.value_or(0); number != 0 && node.is_gpu) {
    device.physical_arch = arch_name(number / 10000, number / 100 % 100, number % 100);
    if (number / 100 % 100 > 15 || number % 100 > 15 || !is_processor_name(device.physical_arch)) {
      node.problem = "has gfx_target_version " + std::to_string(number) + ", which is not an architecture";
    }
  }
  device.id.processor = device.physical_arch;
  device.render_minor = render_minor.value_or(0);
  constexpr std::uint64_t sramecc_bit = std::uint64_t{1} << 26U;
  if (capability) device.id.sramecc = (*capability & sramecc_bit) != 0 ? FeatureState::on : FeatureState::off;
  constexpr std::uint64_t revision_bits = std::uint64_t{15} << 22U;
  device.is_first_revision = capability && (*capability & revision_bits) == 0;
  device.uuid = "GPU-" + (unique_id.value_or(0) == 0 ? "XX" : to_hex(unique_id.value_or(0), 16));
  device.virtual_function = is_virtual_function(node.place.pci_id);
  return node;
}

}  // namespace rocmprobe
