// The GPU code in a program, a shared library or an object, whatever its format.
#pragma once

#include "formats/host_code/kernels.hpp"

namespace rocmprobe {

// A row of the wrappers' section.
namespace hip_wrapper {
inline constexpr std::size_t bytes = 24;
inline constexpr Field bundle_address{8, 8};
inline constexpr Field kpack_index{16, 8};
}  // namespace hip_wrapper

Contents read_host_binary(const ObjectFile& file, const ReadOptions& options,
                          const ReadRegistrations& read_registrations);

}  // namespace rocmprobe
