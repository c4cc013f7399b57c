// Which ROCm releases shipped which HIP.
#pragma once

#include "core/version.hpp"

namespace rocmprobe {

// The first ROCm release with this HIP build; a later patch may have it too. After 6.4 the two versions diverge, so an
// unlisted build says nothing.
std::optional<Version> infer_rocm(const Version& hip);

// False if they surely belong to different releases: up to 6.4, the two have the same major.minor.
bool may_ship_together(const Version& rocm, const Version& hip);

// Stricter, for a number that may be no ROCm's at all: it is a release, and no older than this HIP's first.
bool could_have_shipped(const Version& rocm, const Version& hip);

// Whether ROCm, from 4.0 on, has had this number, or may yet. There is no 7.3 to 7.8, and no 8 or 9.
bool is_rocm_release(const Version& rocm);

// The major.minor of the HIP in a ROCm of this major.minor, if the table has it.
std::optional<Version> hip_of_rocm(const Version& rocm);

// The first ROCm release whose HIP has this major.minor or a later one.
Version first_rocm_with(const Version& hip);

}  // namespace rocmprobe
