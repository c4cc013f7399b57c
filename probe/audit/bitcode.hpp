#pragma once

#include "audit/bytes.hpp"

namespace rocmprobe {

// The target triple of an LLVM bitcode file, or nothing if it cannot be found.
std::string bitcode_triple(const Span& file);

}  // namespace rocmprobe
