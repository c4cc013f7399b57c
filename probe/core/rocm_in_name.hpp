// Files, folders and packages whose names differ only by a ROCm version. bitsandbytes has a library for each ROCm and
// picks one as it runs, and PyTorch has a wheel for each.
#pragma once

#include <set>

#include "core/text.hpp"
#include "core/version.hpp"

namespace rocmprobe {

// A path in lower case, without the numbers after "rocm" or "hip": the same for libk_rocm64.so and libk_rocm70.so.
std::string without_rocm_version(std::string_view path);

// The paths that this HIP never gets, because an alternative is named more closely for it.
std::set<std::string> names_for_other_hips(const Strings& names, const Version& hip);

}  // namespace rocmprobe
