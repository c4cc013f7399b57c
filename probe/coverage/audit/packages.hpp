// Packages that lack GPU code, beside others that have some.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

struct PackageReview {
  Strings built_without_hip;  // as another build of the same release shows
  Strings excused;            // builds that are not meant to have any, of a release that has some
  Findings findings;
};

// With nothing expected, it finds nothing.
PackageReview review_packages(const Inventory& inventory, const TargetIds& expected);

}  // namespace rocmprobe
