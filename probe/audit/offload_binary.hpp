// LLVM's OffloadBinary, in which the new offload driver keeps an object's device code until it is linked.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

// A run of them, one for each architecture, as one bundle. Other vendors' are left out.
Bundle read_offload_binaries(const Span& bytes, const ScanOptions& options);

}  // namespace rocmprobe
