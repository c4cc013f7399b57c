// Packages that lack GPU code, beside others that have some.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

struct PackageReview {
  Strings built_without_hip;  // as another build of the same release shows
  Strings excused;            // those that are not meant to have any, of a release that has some
  Findings findings;
};

// A mere listing fails nobody, so it only warns of a package that was built with HIP off.
PackageReview review_packages(const Inventory& inventory, const TargetIds& expected, bool is_listing);

}  // namespace rocmprobe
