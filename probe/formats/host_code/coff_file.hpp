// A Windows program, library or object.
#pragma once

#include "formats/contents.hpp"
#include "formats/host_code/coff.hpp"

namespace rocmprobe {

Contents read_coff_file(const Span& file, const ReadOptions& options);

}  // namespace rocmprobe
