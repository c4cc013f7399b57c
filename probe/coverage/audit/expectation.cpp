#include "coverage/audit/expectation.hpp"

#include "core/arch.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

Findings native_errors(const Devices& devices, const std::vector<Device>& visible) {
  Findings errors;
  for (const Finding& finding : devices.findings) {
    if (finding.code != Code::device_not_drivable) continue;
    Finding& error = errors.emplace_back(unmet(finding.code, finding.message, finding.fix, finding.from));
    for (const Device& device : visible) {
      if (starts_with(finding.message, "the " + device.id.processor + " "))
        add_distinct(error.archs, to_string(device.id));
    }
  }
  if (const auto error = no_gpu_error(devices)) add_once(errors, *error);
  return errors;
}

// Up to 7.2, ROCm's version can stand in for HIP's.
Runtime runtime_of_install(const Survey& survey) {
  const auto stack = survey.stack_version();
  if (!stack) return {};
  Runtime runtime{stack->known.version, stack->known.source};
  if (stack->component == Component::rocm) runtime.hip = {stack->known.version.major, stack->known.version.minor};
  for (const std::string& part : install_parts(survey.install())) {
    if (!find_paths(survey.machine(), part, "lib/librocm_kpack.so*").empty()) runtime.has_kpack_loader = true;
  }
  return runtime;
}

}  // namespace

std::optional<Finding> no_gpu_error(const Devices& devices) {
  if (devices.status == DeviceStatus::ok) return std::nullopt;
  const Finding& reason = why_none(devices);
  return (is_known(devices.status) ? unmet : undecided)(reason.code, reason.message, reason.fix, reason.from);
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

Expectation expectation_of(const TargetList& list, const Survey& survey) {
  if (!has_native(list)) return {ids_of(list), {}, {}};
  Expectation expectation{ids_of(expand_native(list, {})), native_devices(survey), {}, {runtime_of_install(survey)}};
  expectation.errors = native_errors(survey.devices(), expectation.devices);
  for (const Device& device : expectation.devices) {
    if (!has_target(expectation.targets, device.id)) expectation.targets.push_back(device.id);
  }
  return expectation;
}

}  // namespace rocmprobe
