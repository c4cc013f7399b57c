#include "audit/expectation.hpp"

#include "core/arch.hpp"
#include "core/target_list.hpp"

namespace rocmprobe {
namespace {

std::vector<Device> native_devices(Survey& survey, Findings& findings) {
  const Devices& devices = survey.devices();
  append(findings, without_notes(survey.findings()));
  if (devices.status != DeviceStatus::ok) {
    Finding error = at_level(why_none(devices), Level::error);
    if (is_known(devices.status)) error.exit = Exit::no;
    escalate(findings, error);
  }
  for (Finding& finding : findings) {
    if (finding.code == Code::device_not_drivable)
      finding = unmet(finding.code, finding.message, finding.fix, finding.from);
  }
  // Saved rocminfo output has the xnack of the run that made it, and the question is about the next run.
  std::vector<Device> visible = visible_devices(devices);
  const std::string xnack = setting(survey.machine(), "HSA_XNACK");
  for (Device& device : visible) {
    if (device.id.xnack != Setting::any && (xnack == "0" || xnack == "1"))
      device.id.xnack = xnack == "1" ? Setting::on : Setting::off;
  }
  return visible;
}

}  // namespace

Expectation parse_expectation(Survey& survey, const GivenText& given, Findings& findings) {
  const TargetList list = parse_list_option(given.text, given.origin);
  Expectation expectation{ids_of(expand_native(list, {})), {}};
  refuse_conflicts(expectation.targets, given.origin);
  if (has_native(list)) expectation.devices = native_devices(survey, findings);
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
