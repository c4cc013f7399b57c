#include "audit/expectation.hpp"

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

Findings native_errors(const Devices& devices) {
  Findings errors;
  for (const Finding& finding : devices.findings) {
    if (finding.code == Code::device_not_drivable)
      errors.push_back(unmet(finding.code, finding.message, finding.fix, finding.from));
  }
  if (devices.status == DeviceStatus::ok) return errors;
  const Finding& reason = why_none(devices);
  add_once(errors,
           (is_known(devices.status) ? unmet : undecided)(reason.code, reason.message, reason.fix, reason.from));
  return errors;
}

// Saved output has the xnack of the run that made it, and the question is about the next run.
std::vector<Device> native_devices(const Survey& survey) {
  std::vector<Device> visible = visible_devices(survey.devices());
  const std::string xnack = variable_text(survey.machine(), "HSA_XNACK");
  for (Device& device : visible) {
    const Arch* arch = find_arch(device.id.processor);
    const bool has_mode = arch != nullptr ? has_xnack_mode(arch->features) : device.id.xnack != FeatureState::any;
    if (survey.devices().is_saved_output && has_mode && (xnack == "0" || xnack == "1"))
      device.id.xnack = xnack == "1" ? FeatureState::on : FeatureState::off;
  }
  return visible;
}

}  // namespace

Expectation expectation_of(const TargetList& list, const Survey& survey) {
  if (!has_native(list)) return {ids_of(list), {}, {}};
  Expectation expectation{ids_of(expand_native(list, {})), native_devices(survey), native_errors(survey.devices())};
  for (const Device& device : expectation.devices) {
    if (!has_target(expectation.targets, device.id)) expectation.targets.push_back(device.id);
  }
  return expectation;
}

std::string mask_advice(const Expectation& expectation, const TargetIds& unserved) {
  std::vector<Device> served;
  Strings hidden;
  for (const Device& device : expectation.devices) {
    const Arch* arch = find_arch(device.physical_arch);
    const bool is_integrated = arch != nullptr && contains(arch->families, "igpu");
    if (has_target(unserved, device.id)) {
      add_distinct(hidden, (is_integrated ? "the integrated " : "the ") + device.id.processor);
    } else if (device.drivable) {
      served.push_back(device);
    }
  }
  if (served.empty() || hidden.empty()) return {};
  return "hide " + in_words(hidden) + " with " + hip_mask_for(served);
}

}  // namespace rocmprobe
