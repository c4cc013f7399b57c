// What the helper does during the build, for rocmprobe_verify(). It writes to the build's log.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"

namespace rocmprobe {

// Follows a link, and renames the file if it fails.
Findings audit_step(Call& call);
// Comes first in every build. It looks for an upgraded install, and for files that were linked while audits were off.
Findings preflight_step(Call& call);

}  // namespace rocmprobe
