// The parts of a machine that a command needs. Each includes those that it always depends on.
#pragma once

#include "core/version.hpp"

namespace rocmprobe {

using Needs = unsigned;

namespace need {
inline constexpr Needs nothing = 0;
inline constexpr Needs install = 1U << 0U;
inline constexpr Needs toolchain = 1U << 1U | install;
inline constexpr Needs rocm = 1U << 2U | install;
inline constexpr Needs hip = 1U << 3U | install;
// HIP's version, else ROCm's.
inline constexpr Needs stack_version = 1U << 4U | hip;
// Only which GPUs are visible. The install is then searched for only where it can change the answer.
inline constexpr Needs device_list = 1U << 5U;
// Also whether the install can drive each.
inline constexpr Needs devices = device_list | stack_version;
// The HIP runtime, loaded and compared with the other parts that are needed.
inline constexpr Needs runtime = 1U << 6U;
// The devices that programs can use. The runtime is loaded if the kernel lists any.
inline constexpr Needs usable_devices = 1U << 7U | devices;
// The kernel's devices, with the indices that HIP gives them. The runtime is loaded only if those are in doubt.
inline constexpr Needs numbered_devices = 1U << 8U | devices;
inline constexpr Needs everything = toolchain | rocm | devices | runtime;
}  // namespace need

inline Needs version_need(Component component) { return component == Component::rocm ? need::rocm : need::hip; }
inline bool covers(Needs needs, Needs part) { return (needs & part) == part; }

}  // namespace rocmprobe
