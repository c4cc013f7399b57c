// What the helper does after the configure: as a step of the build, or as a test. These write to its log.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "requirements/gpu.hpp"

namespace rocmprobe {

// The arguments that the configure checks, and the step then uses.
GivenText expected_list(const Call& call);
GpuRequirement required_gpu(const Call& call);

// Audits a linked file, and renames it if it fails.
Findings audit_step(const Call& call);
// Becomes the test if a GPU suits it.
Findings test_step(const Call& call);

}  // namespace rocmprobe
