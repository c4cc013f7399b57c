// kpack archives, and a library's reference to them. Their tables are MessagePack.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

Contents read_kpack_archive(const Span& file, const ReadOptions& options);
// All but the indices, which are in the library's wrappers.
KpackReference read_kpack_reference(const Span& section, const ReadOptions& options);

}  // namespace rocmprobe
