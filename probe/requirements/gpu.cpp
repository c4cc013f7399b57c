#include "requirements/gpu.hpp"

#include "core/target_list.hpp"
#include "machine/devices/visibility.hpp"

namespace rocmprobe {
namespace {

std::string gpus_in_words(const GpuRequirement& wanted, std::uint64_t count) {
  const std::string gpus = count == 1 ? "a GPU" : "at least " + counted(count, "GPU");
  return gpus + conditions_in_words(wanted, count);
}

std::string devices_in_words(const Devices& devices, const GpuRequirement& wanted) {
  if (devices.status != DeviceStatus::ok) return absence_in_words(devices.status);
  const std::vector<Device> usable = drivable_devices(devices);
  const bool with_features = any_of(wanted.archs, names_feature);
  Strings archs;
  Strings ids;
  for (const Device& device : usable) {
    archs.push_back(device.id.processor);
    if (with_features && names_feature(device.id)) add_distinct(ids, to_string(device.id));
  }
  const std::size_t unusable = visible_devices(devices).size() - usable.size();
  return summarise(usable) + (ids.empty() ? "" : " (" + join(ids, ", ") + ")") +
         (wanted.fp8 ? " (fp8 " + fp8_name(fp8_of_all(archs)) + ")" : "") +
         (unusable > 0 ? ", and " + std::to_string(unusable) + " that this HIP cannot drive" : "");
}

// Whether `id` asks about a feature of this GPU that its source, such as a list of names, does not state.
bool asks_unstated(const Devices& devices, const TargetId& id, const TargetId& gpu) {
  const bool lacks_xnack = (devices.is_saved_output || devices.is_xnack_unknown) && gpu.xnack == FeatureState::any;
  const bool lacks_sramecc = devices.is_saved_output && gpu.sramecc == FeatureState::any;
  return can_load({id.processor}, gpu) &&
         ((id.xnack != FeatureState::any && lacks_xnack) || (id.sramecc != FeatureState::any && lacks_sramecc));
}

bool may_suit_unseen(const Devices& devices, const GpuRequirement& wanted) {
  for (const Device& device : drivable_devices(devices)) {
    for (const TargetId& id : wanted.archs) {
      if (asks_unstated(devices, id, device.id)) return true;
    }
  }
  return false;
}

// Those in doubt too.
std::vector<Device> fitting_devices(const Devices& devices, const GpuRequirement& wanted) {
  std::vector<Device> fitting;
  for (const Device& device : drivable_devices(devices)) {
    const auto fits = [&](const TargetId& id) {
      return can_load(id, device.id) && !asks_unstated(devices, id, device.id);
    };
    const bool arch_fits = wanted.archs.empty() || any_of(wanted.archs, fits);
    if (arch_fits && (!wanted.fp8 || fp8_of(device.id.processor) == wanted.fp8)) fitting.push_back(device);
  }
  return fitting;
}

}  // namespace

GpuRequirement parse_gpu_requirement(const std::optional<GivenText>& archs, const std::optional<GivenText>& fp8) {
  GpuRequirement wanted;
  if (fp8) wanted.fp8 = parse_fp8(fp8->text, {Fp8::ocp, Fp8::fnuz, Fp8::none}, fp8->origin);
  if (!archs) return wanted;
  const TargetList list = parse_list_option(archs->text, archs->origin);
  if (has_native(list))
    refuse(malformed(Code::usage, archs->origin + " is native, which every GPU is", "name an architecture"));
  wanted.archs = ids_of(list);
  wanted.archs_text = in_words(words(archs->text, list_separators), "or");
  return wanted;
}

std::string conditions_in_words(const GpuRequirement& wanted, std::uint64_t count) {
  return (wanted.archs.empty() ? "" : (count == 1 ? " that is " : " that are ") + wanted.archs_text) +
         (wanted.fp8 ? " with fp8 " + fp8_name(*wanted.fp8) : "");
}

std::vector<Device> suited_devices(const Devices& devices, const GpuRequirement& wanted) {
  std::vector<Device> suited = fitting_devices(devices, wanted);
  erase_where(suited, [](const Device& device) { return device.doubt != Doubt::none; });
  return suited;
}

Requirement require_gpus(const Devices& devices, const GpuRequirement& wanted, std::uint64_t count) {
  Requirement requirement{gpus_in_words(wanted, count), devices_in_words(devices, wanted), std::nullopt};
  if (suited_devices(devices, wanted).size() >= count) return requirement;

  const std::string message = "this needs " + requirement.wanted + ", and ";
  if (devices.status != DeviceStatus::ok) {
    const Finding& reason = why_none(devices);
    requirement.error = (is_known(devices.status) ? unmet : undecided)(
        is_known(devices.status) ? Code::requirement_unmet : Code::requirement_undecided, message + reason.message,
        reason.fix, reason.from);
    return requirement;
  }
  const std::vector<Device> others = fitting_devices(devices, {{}, wanted.archs, std::nullopt});
  const auto is_unknown = [](const Device& device) { return fp8_of(device.id.processor) == Fp8::unknown; };
  if (const std::vector<Device> fitting = fitting_devices(devices, wanted); fitting.size() >= count) {
    const bool lacks_index = any_of(fitting, [](const Device& device) { return device.doubt == Doubt::index; });
    requirement.error = undecided(Code::requirement_undecided,
                                  message + doubt_in_words(visible_devices(devices)) +
                                      (lacks_index ? ", on which the indices of later GPUs depend" : ""),
                                  doubt_fix(), devices.source);
  } else if (wanted.fp8 && any_of(others, is_unknown)) {
    requirement.error =
        undecided(Code::requirement_undecided, message + "the encoding of " + summarise(others) + " is unknown",
                  "use a newer rocmprobe", devices.source);
  } else if (may_suit_unseen(devices, wanted)) {
    requirement.error =
        undecided(Code::requirement_undecided, message + devices.source + " does not state the features",
                  "save rocminfo's whole output, or ask for the architecture without features", devices.source);
  } else if (devices.may_lack_gpus) {
    requirement.error = undecided(Code::requirement_undecided,
                                  message + devices.source + " has " + requirement.found + ", but is not whole",
                                  "save all of it again", devices.source);
  } else {
    const auto names_xnack = [](const TargetId& id) { return id.xnack != FeatureState::any; };
    const bool asks_xnack = any_of(wanted.archs, names_xnack);
    requirement.error = unmet(Code::requirement_unmet, message + "this machine has " + requirement.found,
                              std::string("use a machine that has that; if this one should, check ") +
                                  (asks_xnack ? "HSA_XNACK and " : "") + "the *_VISIBLE_DEVICES masks",
                              devices.source);
  }
  return requirement;
}

}  // namespace rocmprobe
