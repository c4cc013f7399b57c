// Whether a HIP runtime loads a file's GPU code.
#pragma once

#include "core/load_rules.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

struct Runtime {
  std::optional<Version> hip{};  // nothing if it is unknown
  std::string source{};
  bool has_kpack_loader = false;  // as TheRock's builds have, whatever their version
};

struct Loading {
  Truth truth = Truth::yes;
  LoadRule rule = LoadRule::object_v4;  // what stands in the way; of several, the one that needs the newest HIP
};
Loading worse_of(const Loading& a, const Loading& b);

// Of the code that the GPU would get, or with no GPU of all the code. A runtime of unknown version refuses nothing.
Loading loading_of(const Contents& contents, const std::optional<TargetId>& gpu, const Runtime& runtime);

// Whether each bundle that has no code for the GPU has SPIR-V.
bool has_spirv_in_place(const Contents& contents, const TargetId& gpu);

// The oldest HIP that loads all of its formats. Nothing if no HIP is known to, or if none of its code is linked yet.
std::optional<Version> min_hip_of(const Contents& contents);

}  // namespace rocmprobe
