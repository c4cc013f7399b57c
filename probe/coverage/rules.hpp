// What the user lets pass, in `audit` and `runs`.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct AuditRules {
  bool allow_partial = false;
  bool kernels = false;  // the files must have been read with them
  Strings allowed_kernels{};
  Strings ignored{};
  // For rocmprobe_verify().
  bool kernels_only_warn = false;  // and those that cannot be compared draw nothing
  Strings chosen{};                // the targets that the build's gate chose
  bool is_being_built = false;     // so rocBLAS's own build may not have made its kernel folder yet
};

}  // namespace rocmprobe
