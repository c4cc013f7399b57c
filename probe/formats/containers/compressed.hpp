// Files that are one compressed stream, or several in a row.
#pragma once

#include "bytes/decoder.hpp"
#include "bytes/input.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

// What the rest of `file` unpacks to.
Input decompressed(Input& file, Compression method, UnpackBudget& budget);

template <Compression method>
Input unwrap_compressed(Input& file, const ReadOptions& options) {
  return decompressed(file, method, options.budget);
}

}  // namespace rocmprobe
