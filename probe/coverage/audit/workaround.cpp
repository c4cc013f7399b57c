#include "coverage/audit/workaround.hpp"

#include <algorithm>

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

std::string mask_advice(const std::vector<Device>& devices, const std::vector<bool>& is_kept) {
  std::vector<Device> kept;
  Strings hidden;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const Arch* arch = find_arch(devices[i].physical_arch);
    const bool is_integrated = arch != nullptr && contains(arch->families, "igpu");
    if (is_kept[i]) {
      kept.push_back(devices[i]);
    } else {
      add_distinct(hidden, (is_integrated ? "the integrated " : "the ") + devices[i].id.processor);
    }
  }
  return kept.empty() || hidden.empty() ? "" : "hide " + in_words(hidden) + " with " + hip_mask_for(kept);
}

enum class Fit { none, without_optional, whole };

Fit fit_as(const Audit& audit, Device device, std::string_view processor) {
  device.id.processor = processor;
  for (const Runtime& runtime : audit.expectation.runtimes) {
    if (runtime.hip && why_not_drivable(processor, Component::hip, *runtime.hip)) return Fit::none;
  }
  const Expectation trial{{device.id}, {device}, {}, audit.expectation.runtimes};
  Fit fit = audit.units.empty() ? Fit::none : Fit::whole;
  for (const UnitVerdict& earlier : audit.units) {
    const UnitVerdict verdict = judge_unit(audit.inventory, earlier.unit, trial, audit.rules);
    const bool is_optional = verdict.unit.library != nullptr && verdict.unit.library->is_optional;
    if (unit_serves(audit.inventory, verdict, device.id) != Truth::yes) return Fit::none;
    if (!verdict.tolerated.empty() && !is_optional) return Fit::none;
    if (!verdict.tolerated.empty()) fit = Fit::without_optional;
  }
  return fit;
}

// 9.0.10 for gfx90a.
std::string override_value(std::string_view processor) {
  const auto digit = [processor](std::size_t from_end) {
    return std::to_string(parse_unsigned(processor.substr(processor.size() - from_end, 1), 16).value_or(0));
  };
  return std::to_string(arch_major(processor)) + "." + digit(2) + "." + digit(1);
}

// Empty if no architecture of its generation would do.
std::string override_advice(const Audit& audit, const Device& device) {
  const std::string& real = device.physical_arch;
  Strings candidates{real};
  for (const Arch& arch : arch_table()) {
    if (are_of_one_generation(arch.name, real) && !contains(arch.name, "-"))
      add_distinct(candidates, std::string(arch.name));
  }
  for (const std::string& candidate : candidates) {
    const Fit fit = real.empty() || candidate == device.id.processor ? Fit::none : fit_as(audit, device, candidate);
    if (fit == Fit::none) continue;
    const std::string reason = (fit == Fit::whole ? "every library has " : "every required library has ") + candidate;
    if (candidate == real) return "unset HSA_OVERRIDE_GFX_VERSION: " + reason;
    return "set HSA_OVERRIDE_GFX_VERSION=" + override_value(candidate) + ": " + reason + ", of the same generation";
  }
  return {};
}

}  // namespace

bool fails_everywhere(const Finding& finding) {
  return finding.exit == Exit::no && (finding.code == Code::no_gpu_code || finding.code == Code::library_missing ||
                                      finding.code == Code::symbol_version_missing);
}

std::string find_workaround(const Audit& audit, const std::vector<Truth>& alone) {
  if (std::any_of(audit.findings.begin(), audit.findings.end(), fails_everywhere)) return {};
  const std::vector<Device>& devices = audit.expectation.devices;
  std::vector<bool> is_kept;
  is_kept.reserve(alone.size());
  for (const Truth runs : alone) is_kept.push_back(runs != Truth::no);
  if (std::find(is_kept.begin(), is_kept.end(), true) != is_kept.end()) return mask_advice(devices, is_kept);

  Strings tried;
  for (const Device& device : devices) {
    if (is_member(tried, device.physical_arch)) continue;
    tried.push_back(device.physical_arch);
    const std::string advice = override_advice(audit, device);
    if (advice.empty()) continue;
    // The variable applies to every GPU, and makes each one that the runtime counts.
    std::vector<Device> counted_then = devices;
    for (std::size_t i = 0; i < devices.size(); ++i) {
      const std::string& real = devices[i].physical_arch;
      is_kept[i] = starts_with(advice, "unset") ? real == device.physical_arch
                                                : are_of_one_generation(real, device.physical_arch);
      const auto is_drivable = [](const Device& other) { return other.drivable; };
      if (!std::all_of(devices.begin(), devices.end(), is_drivable)) counted_then[i].mask_entry = std::to_string(i);
    }
    const std::string mask = mask_advice(counted_then, is_kept);
    return mask.empty() ? advice : mask + ", and " + advice;
  }
  return {};
}

}  // namespace rocmprobe
