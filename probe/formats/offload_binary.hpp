// LLVM's OffloadBinary, in which the new offload driver keeps an object's device code until it is linked.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view offload_binary_magic = "\x10\xff\x10\xad";

Contents read_offload_file(const Span& file, const ReadOptions& options);

// A source file has one for each architecture, which make a bundle. Other vendors' are left out.
Bundles read_offload_binaries(const Span& bytes, const ReadOptions& options);

}  // namespace rocmprobe
