// What the helper does during the build, for rocmprobe_verify(). It writes to the build's log.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"

namespace rocmprobe {

// `audit` follows a link, and renames the file if it fails. `preflight` comes first in every build: it looks for an
// upgraded install, and for files that were linked while audits were off.
// It is weak because a vendored configure links the helper without the audit, which is slow to compile.
__attribute__((weak)) Findings build_step(const Call& call);

}  // namespace rocmprobe
