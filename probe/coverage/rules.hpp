// What the user lets pass, in `audit` and `runs`.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct AuditRules {
  bool allow_partial = false;
  bool kernels = false;  // the files must have been read with them
  Strings allowed_kernels{};
  Strings ignored{};
};

}  // namespace rocmprobe
