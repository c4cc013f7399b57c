// LLVM's OffloadBinary, which holds OpenMP's device code, and with the new offload driver HIP's until it is linked.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view offload_binary_magic = "\x10\xff\x10\xad";

Contents read_offload_file(const Span& file, const ReadOptions& options);

// The entries of one source file make a bundle. Other vendors' are left out. Where `ld -r` has joined several,
// `sources` has a text for each that only its code holds.
Bundles read_offload_binaries(const Span& bytes, bool is_linked, const Strings& sources, const ReadOptions& options);

}  // namespace rocmprobe
