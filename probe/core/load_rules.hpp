// What each HIP runtime loads.
#pragma once

#include <optional>
#include <string>

#include "core/version.hpp"

namespace rocmprobe {

// From the worst to the best.
enum class Truth { no, unknown, yes };

enum class LoadRule {
  object_v3,
  object_v4,
  object_v5,
  object_v6,
  object_newer,
  compressed_v1,
  compressed_v2,
  compressed_v3,
  generic,
  spirv,
  kpack,
  beside_gap,      // code for a GPU, where another bundle of the process has none
  gpu_before_gap,  // a GPU that has code, where a later one has none
  gpu_after_gap
};

// A version between two that are known has their answer if they agree. One after the newest has that one's.
Truth hip_loads(LoadRule rule, const Version& hip);
// The oldest HIP that is known to load it, or for SPIR-V to try. Nothing if none is.
std::optional<Version> first_hip_for(LoadRule rule);
// "code object v6".
std::string describe(LoadRule rule);
// How to build what older runtimes load in its place, to follow "or".
std::string how_to_avoid(LoadRule rule);

}  // namespace rocmprobe
