// The findings of --kernels.
#pragma once

#include "artifacts/binary.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// Leaves out those that a glob fits: by the mangled name, the demangled one, or that without its return type and
// parameters.
std::vector<MissingKernel> without_allowed(std::vector<MissingKernel> kernels, const Strings& globs);

Findings kernel_findings(const Binary& file);

}  // namespace rocmprobe
