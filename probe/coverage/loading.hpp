// Whether a HIP runtime loads a file's GPU code, for one GPU taken alone.
#pragma once

#include "artifacts/binary.hpp"
#include "coverage/runtime.hpp"

namespace rocmprobe {

struct Loading {
  Truth truth = Truth::yes;
  LoadRule rule = LoadRule::object_v4;  // what stands in the way; of several, the one that needs the newest HIP
};
Loading worse_of(const Loading& a, const Loading& b);

// The bundle's code that is meant for the GPU, whether or not the runtime loads its format. Null if it has none.
const CodeObject* code_for(const Bundle& bundle, const TargetId& gpu, const Runtime& runtime);
// Whether the runtime finds an entry for the GPU. It goes by labels, and only later learns what it can load.
Truth finds_entry(const Bundle& bundle, const TargetId& gpu, const Runtime& runtime);

// Of the code that the GPU would get, or with no GPU of all the code. A runtime of unknown version refuses only what
// every version does.
Loading loading_of(const Contents& contents, const std::optional<TargetId>& gpu, const Runtime& runtime);
// The same, where the file's place counts too.
Loading loading_in_place(const Binary& file, const TargetId& gpu, const Runtime& runtime);

// Whether anything launches on the other GPUs of a process, given what this file lacks for this one.
Loading stop_for_others(const Binary& file, const TargetId& gpu, const Runtime& runtime);
// The same for this GPU itself.
Loading stop_for_gpu(const Binary& file, const TargetId& gpu, const Runtime& runtime);

// Only in a bundle, which is HIP's own format. Other runtimes load a stripped code object.
bool has_stripped_code(const Contents& contents, const TargetId& gpu);
inline bool is_registered(const Bundle& bundle) { return !bundle.is_embedded && bundle.flaw != Flaw::dropped; }
bool lacks_kernel(const MissingKernel& kernel, const TargetId& gpu, const Runtime& runtime);
bool has_managed_variable(const Bundle& bundle);
bool has_generic_target(const Bundle& bundle);

// Whether each bundle that has no code for the GPU has SPIR-V.
bool has_spirv_in_place(const Contents& contents, const TargetId& gpu, const Runtime& runtime);

// The oldest HIP that loads all of its formats. Nothing if no HIP is known to, or if none of its code is linked yet.
std::optional<Version> min_hip_of(const Contents& contents);

}  // namespace rocmprobe
