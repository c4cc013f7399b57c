// The parts of a machine that a command needs. Each includes those that it always depends on.
#pragma once

#include "core/version.hpp"

namespace rocmprobe {

using Scope = unsigned;

namespace scope {
inline constexpr Scope nothing = 0;
inline constexpr Scope install = 1U << 0U;
inline constexpr Scope toolchain = 1U << 1U | install;
inline constexpr Scope rocm = 1U << 2U | install;
inline constexpr Scope hip = 1U << 3U | install;
// HIP's version, else ROCm's.
inline constexpr Scope stack_version = 1U << 4U | hip;
// The GPUs, and whether the install can drive each. Where the kernel lists none, the install is not searched for.
inline constexpr Scope device_list = 1U << 5U;
// The same, and the version in any case.
inline constexpr Scope devices = device_list | stack_version;
// The HIP runtime, loaded and compared with the other parts that are needed.
inline constexpr Scope runtime = 1U << 6U;
// The devices that programs can use. The runtime is loaded if the kernel lists any.
inline constexpr Scope usable_devices = 1U << 7U | devices;
// The kernel's devices, with the indices that HIP gives them. The runtime is loaded only if those are in doubt.
inline constexpr Scope numbered_devices = 1U << 8U | devices;
inline constexpr Scope everything = toolchain | rocm | devices | runtime;
}  // namespace scope

inline Scope version_scope(Component component) { return component == Component::rocm ? scope::rocm : scope::hip; }
inline bool covers(Scope whole, Scope part) { return (whole & part) == part; }

}  // namespace rocmprobe
