// GPU code that a program keeps in its own data, as an array for hipModuleLoadData.
#pragma once

#include "formats/contents.hpp"
#include "formats/host_code/object_file.hpp"

namespace rocmprobe {

// Code objects and bundles, found by their headers.
Bundles read_embedded_code(const ObjectFile& file, const ReadOptions& options);

// A program picks among embedded code for single processors, and among bundles that have no processor in common, so
// those become one bundle. Any other is meant for every GPU.
Bundles with_alternatives_joined(Bundles all);

}  // namespace rocmprobe
