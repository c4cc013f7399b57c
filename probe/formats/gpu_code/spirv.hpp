// The kernels in a module of SPIR-V.
#pragma once

#include "bytes/span.hpp"
#include "core/text.hpp"

namespace rocmprobe {

// For bytes that have its magic. Throws Unreadable if they are damaged.
Strings spirv_kernel_names(const Span& code);

}  // namespace rocmprobe
