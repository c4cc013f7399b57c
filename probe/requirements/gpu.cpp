#include "requirements/gpu.hpp"

#include <algorithm>

#include "core/target_list.hpp"

namespace rocmprobe {
namespace {

std::string wish_in_words(const GpuWish& wish, std::uint64_t count) {
  const std::string gpus = count == 1 ? "a GPU" : "at least " + counted(count, "GPU");
  return gpus + (wish.archs.empty() ? "" : " that is " + wish.archs_text) +
         (wish.fp8 ? " with fp8 " + fp8_name(*wish.fp8) : "");
}

std::string devices_in_words(const Devices& devices, bool with_fp8) {
  if (devices.status != DeviceStatus::ok) return absence_in_words(devices.status);
  const std::vector<Device> usable = drivable_devices(devices);
  Strings archs;
  for (const Device& device : usable) archs.push_back(device.id.processor);
  const std::size_t unusable = visible_devices(devices).size() - usable.size();
  return summarise(usable) + (with_fp8 ? " (fp8 " + fp8_name(fp8_of_all(archs)) + ")" : "") +
         (unusable > 0 ? ", and " + std::to_string(unusable) + " that this HIP cannot drive" : "");
}

}  // namespace

GpuWish parse_gpu_wish(const std::optional<GivenText>& archs, const std::optional<GivenText>& fp8) {
  GpuWish wish;
  if (fp8) wish.fp8 = parse_fp8(fp8->text, {Fp8::ocp, Fp8::fnuz, Fp8::none}, fp8->origin);
  if (!archs) return wish;
  const TargetList list = parse_list_option(archs->text, archs->origin);
  if (has_native(list))
    refuse(malformed(Code::usage, archs->origin + " is native, which every GPU is", "name an architecture"));
  wish.archs = ids_of(list);
  wish.archs_text = in_words(words(archs->text, list_separators), "or");
  return wish;
}

std::vector<Device> suited_devices(const Devices& devices, const GpuWish& wish) {
  std::vector<Device> suited;
  for (const Device& device : drivable_devices(devices)) {
    const auto fits = [&device](const TargetId& id) { return can_load(id, device.id); };
    const bool arch_fits = wish.archs.empty() || std::any_of(wish.archs.begin(), wish.archs.end(), fits);
    if (arch_fits && (!wish.fp8 || fp8_of(device.id.processor) == wish.fp8)) suited.push_back(device);
  }
  return suited;
}

Requirement require_gpus(const Devices& devices, const GpuWish& wish, std::uint64_t count) {
  Requirement requirement{wish_in_words(wish, count), devices_in_words(devices, wish.fp8.has_value()), std::nullopt};
  if (suited_devices(devices, wish).size() >= count) return requirement;

  const std::string message = "this needs " + requirement.wanted + ", and ";
  if (devices.status != DeviceStatus::ok) {
    const Finding& reason = why_none(devices);
    requirement.error = (is_known(devices.status) ? unmet : undecided)(
        is_known(devices.status) ? Code::requirement_unmet : Code::requirement_undecided, message + reason.message,
        reason.fix, reason.from);
    return requirement;
  }
  const std::vector<Device> others = suited_devices(devices, {{}, wish.archs, std::nullopt});
  const auto is_unknown = [](const Device& device) { return fp8_of(device.id.processor) == Fp8::unknown; };
  if (wish.fp8 && std::any_of(others.begin(), others.end(), is_unknown)) {
    requirement.error =
        undecided(Code::requirement_undecided, message + "the encoding of " + summarise(others) + " is unknown",
                  "use a newer rocmprobe", devices.source);
  } else {
    requirement.error =
        unmet(Code::requirement_unmet, message + "this machine has " + requirement.found,
              "run it on such a machine, and check the runner's label and the *_VISIBLE_DEVICES masks", devices.source);
  }
  return requirement;
}

}  // namespace rocmprobe
