// LLVM's OffloadBinary, in which the new offload driver keeps an object's device code until it is linked.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

// A source file has one for each architecture, which make a bundle. Other vendors' are left out.
std::vector<Bundle> read_offload_binaries(const Span& bytes, const ScanOptions& options);

}  // namespace rocmprobe
