// Which ROCm releases shipped which HIP.
#pragma once

#include "core/version.hpp"

namespace rocmprobe {

// The first ROCm release with this HIP build. After 6.4 the two versions diverge, so an unlisted build says nothing.
std::optional<Version> infer_rocm(const Version& hip);

// The first ROCm release whose HIP has this major.minor or a later one.
Version first_rocm_with(const Version& hip);

}  // namespace rocmprobe
