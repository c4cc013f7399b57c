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
  generic_on_gfx906,
  generic_on_gfx1152,  // and gfx1153
  generic_on_new_gpu,
  generic_first,  // in a plain bundle, before the GPU's own entry
  spirv,
  kpack,
  path_with_space,
  stripped,
  unlinked,

  // What stops the whole process, unless the answer is yes.
  beside_gap,  // a bundle lacks one of the GPUs
  beside_managed_gap,
  beside_eager_gap,
  three_architectures,  // or more, among the visible GPUs

  // One bundle, for a GPU that it has, where it lacks another.
  gpu_before_gap,
  gpu_after_gap,
  compressed_after_gap,
  generic_after_gap,
  registered_late,    // it lacks a later GPU, and a managed variable may have started the runtime before it
  shared_across_ecc,  // one entry is for two GPUs, of which only one has ECC on

  // The environment.
  forced_spirv,
  forced_spirv_unbundled,  // in a bundle that is compressed or has a generic target
  kpack_disabled,
  kpack_redirected,
  no_temporary_folder,

  // Single kernels.
  hostcall_without_atomics,
  completion_action
};

// A version between two that are known has their answer if they agree. One after the newest has that one's.
Truth hip_loads(LoadRule rule, const Version& hip);
// The oldest HIP that is known to load it, or for SPIR-V to try. Nothing if none is.
std::optional<Version> first_hip_for(LoadRule rule);
// Its answer if all versions have the same, and else nothing.
std::optional<Truth> every_hip_loads(LoadRule rule);
// The oldest HIP that is newer than `hip`, and from which on all load it.
std::optional<Version> hip_that_mends(LoadRule rule, const Version& hip);
// "code object v6".
std::string describe(LoadRule rule);
// How to get round it with the same runtime.
std::string how_to_avoid(LoadRule rule);

}  // namespace rocmprobe
