// LLVM bitcode.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view bitcode_magic = "BC\xc0\xde";
inline constexpr std::string_view bitcode_wrapper_magic = "\xde\xc0\x17\x0b";

// A device library has nothing to judge. Any other bitcode is unreadable, since it may hide GPU code.
Contents read_bitcode_file(const Span& file, const ReadOptions& options);

}  // namespace rocmprobe
