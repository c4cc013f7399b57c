#include "machine/devices/overrides.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "machine/devices/visibility.hpp"

namespace rocmprobe {
namespace {

constexpr std::string_view global_override = "HSA_OVERRIDE_GFX_VERSION";
constexpr Version first_with_node_overrides{6, 2};

void hide_all_by_override(const std::string& name, const std::string& value, Devices& devices) {
  for (Device& device : devices.all) {
    if (device.hidden_by.empty()) device.hidden_by = name;
  }
  devices.status = DeviceStatus::hidden;
  devices.findings.push_back(warning(
      Code::override_malformed,
      name + " is " + (value.empty() ? "set but empty" : in_quotes(value)) + ", so the runtime finds no GPU at all",
      "run `unset " + name + "`, or give it three decimal numbers: 10.3.0 is gfx1030, and 9.0.10 is gfx90a", name));
}

std::string override_fix(const std::string& name) {
  return "unset " + name + " unless this ROCm lacks the real architecture: code for another GPU can give wrong results";
}

}  // namespace

std::optional<std::string> parse_override(std::string_view value) {
  const Strings fields = split(value, '.');
  if (fields.size() != 3) return std::nullopt;
  std::uint64_t numbers[3] = {};
  for (std::size_t i = 0; i < 3; ++i) {
    // The runtime reads them with scanf, which allows space and a sign before each.
    std::string_view field = fields[i];
    field.remove_prefix(std::min(field.find_first_not_of(white_space), field.size()));
    consume(field, "+");
    const auto number = parse_unsigned(field);
    if (!number || *number > (i == 0 ? 63U : 255U)) return std::nullopt;
    numbers[i] = *number;
  }
  // A field above 15 is no single hex digit, and must not run into its neighbour to spell a real name.
  if (numbers[1] > 15 || numbers[2] > 15) return "version " + std::string(trim(value));
  return arch_name(numbers[0], numbers[1], numbers[2]);
}

void apply_overrides(const Machine& machine, const std::optional<StackVersion>& stack, Devices& devices) {
  struct Use {
    std::string name;
    std::string arch;
    Strings real_archs;
  };
  std::vector<Use> uses;
  const bool is_per_node = !is_older_than(stack, first_with_node_overrides);
  for (Device& device : devices.all) {
    if (!device.hidden_by.empty()) continue;
    std::string name = std::string(global_override) + "_" + std::to_string(device.node);
    if (!is_per_node || !variable(machine, name)) name = global_override;
    const auto value = variable(machine, name);
    if (!value) continue;
    const auto arch = parse_override(*value);
    if (!arch) return hide_all_by_override(name, *value, devices);
    device.id.processor = *arch;
    Use& use = find_or_add(uses, [&name](const Use& other) { return other.name == name; }, {name, *arch, {}});
    if (*arch != device.physical_arch) add_distinct(use.real_archs, device.physical_arch);
  }
  for (const std::string& setting : visibility_variables(machine)) {
    const std::string name = setting.substr(0, setting.find('='));
    const bool is_used = any_of(uses, [&name](const Use& use) { return use.name == name; });
    if (is_used || !starts_with(name, std::string(global_override) + "_")) continue;
    const std::string fix = is_per_node
                                ? "its number is a topology node, and CPUs count: the first GPU here is " +
                                      std::to_string(devices.all[0].node)
                                : "an override for one node needs ROCm " + to_string(first_with_node_overrides, 2) +
                                      ": upgrade, or set " + std::string(global_override) + " for all GPUs";
    devices.findings.push_back(warning(Code::override_unused, setting + " applies to no GPU", fix, name));
  }
  for (const Use& use : uses) {
    const std::string prefix = use.name + "=" + in_quotes(variable_text(machine, use.name));
    if (use.real_archs.empty()) {
      devices.findings.push_back(
          warning(Code::override_active, prefix + " names " + use.arch + ", which the GPU really is",
                  "unset " + use.name + ": it does nothing now, and misleads on another GPU", use.name));
    } else if (find_arch(use.arch) != nullptr) {
      devices.findings.push_back(warning(
          Code::override_active, prefix + " makes the runtime treat " + in_words(use.real_archs) + " as " + use.arch,
          override_fix(use.name), use.name));
    }
  }
}

void warn_of_overrides(const Machine& machine, Devices& devices) {
  for (const std::string& setting : visibility_variables(machine)) {
    if (!starts_with(setting, global_override)) continue;
    for (Device& device : devices.all) device.physical_arch.clear();
    const std::string name = setting.substr(0, setting.find('='));
    devices.findings.push_back(warning(Code::override_active,
                                       setting + " is in force, and this source cannot tell the real architecture",
                                       override_fix(name), name));
  }
}

}  // namespace rocmprobe
