// A Windows program, library or object.
#pragma once

#include "formats/coff.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

Contents read_coff_file(const Span& file, const ReadOptions& options);

}  // namespace rocmprobe
