// The ROCm and HIP versions: assumed, stated by the install or its package, inferred, or claimed by BUILD_ROCM_VERSION.
#pragma once

#include "core/version.hpp"
#include "machine/install/search.hpp"

namespace rocmprobe {

struct VersionAnswer {
  std::optional<KnownVersion> known;
  Findings findings;
};

VersionAnswer find_version(const Machine& machine, const Install& install, Component component,
                           const std::optional<Version>& assumed);

// The error for whoever needs a version that is unknown. It says where we looked.
Finding version_unknown(const Install& install, Component component);
// What to do where the answer depends on a patch that nothing states.
Message unstated_patch_fix(Component component, const KnownVersion& known);

}  // namespace rocmprobe
