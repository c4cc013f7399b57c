// The findings of --kernels.
#pragma once

#include "artifacts/binary.hpp"
#include "core/finding.hpp"
#include "coverage/loading.hpp"

namespace rocmprobe {

// Forgets the missing kernels that a glob fits: by the mangled name, the demangled one, or that without its return type
// and parameters.
void allow_kernels(Binaries& binaries, const Strings& globs);

// `gpus` may be null. If not, only the kernels that one of those lacks count.
Findings kernel_findings(const Binary& file, const TargetIds* gpus, const Runtime& runtime = {});

}  // namespace rocmprobe
