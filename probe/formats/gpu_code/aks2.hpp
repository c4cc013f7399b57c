// AOTriton's packs of kernels: a header, and then a directory and code objects in one xz stream.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

Contents read_aks2_file(const Span& file, const ReadOptions& options);

}  // namespace rocmprobe
