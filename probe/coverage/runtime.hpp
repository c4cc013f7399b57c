// A HIP runtime, as far as it bears on which code is loaded.
#pragma once

#include "core/load_rules.hpp"
#include "core/target_id.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

// What its variables ask for.
struct RuntimeSettings {
  bool loads_eagerly = false;
  bool forces_spirv = false;
  bool disables_kpack = false;
  Strings only_kpack_archives{};                       // in place of each library's own
  Strings first_kpack_archives{};                      // before those
  std::optional<GivenText> closed_temporary_folder{};  // nothing can be written there
};
RuntimeSettings runtime_settings(const Machine& machine);

struct Runtime {
  std::optional<Version> hip{};  // nothing if it is unknown
  std::string source{};
  bool has_kpack_loader = false;  // as TheRock's builds have, whatever their version
  bool has_fallbacks = false;     // as Debian's HIP 5.7 has
  RuntimeSettings settings{};
  bool sees_several_architectures = false;
};

// How much the runtime prefers that code for the GPU, from the worst to the best.
enum class Match { none, fallback, generic, own };
Match match_of(const TargetId& code, const TargetId& gpu, const Runtime& runtime);
Match best_match(const TargetIds& code, const TargetId& gpu, const Runtime& runtime);

// The processor that the rocBLAS beside a runtime with fallbacks takes this one for.
std::string rocblas_fallback(const std::string& processor);

}  // namespace rocmprobe
