// Requirements on the GPUs. One that the installed HIP cannot drive meets none, and nor does one in doubt.
#pragma once

#include "core/arch.hpp"
#include "machine/devices/device.hpp"
#include "requirements/requirement.hpp"

namespace rocmprobe {

// What one GPU must be. With nothing set, any will do.
struct GpuRequirement {
  std::string archs_text;
  TargetIds archs;  // any of them
  std::optional<Fp8> fp8;
};
GpuRequirement parse_gpu_requirement(const std::optional<GivenText>& archs, const std::optional<GivenText>& fp8);

// What follows "2 GPUs": " that are gfx942 with fp8 fnuz", or nothing.
std::string conditions_in_words(const GpuRequirement& wanted, std::uint64_t count);

std::vector<Device> suited_devices(const Devices& devices, const GpuRequirement& wanted);

Requirement require_gpus(const Devices& devices, const GpuRequirement& wanted, std::uint64_t count);

}  // namespace rocmprobe
