// The index of one GPU's kernels in a Tensile folder.
#pragma once

#include "bytes/input.hpp"
#include "core/text.hpp"

namespace rocmprobe {

// The names of the parts that it refers to, without their extensions.
Strings read_tensile_index(Input& file);

}  // namespace rocmprobe
