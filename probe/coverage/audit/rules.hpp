// What an audit lets pass.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct AuditRules {
  bool allow_partial = false;
  bool kernels = false;  // the tree must have been read with them
  Strings allowed_kernels{};
  Strings ignored{};
  // As `runs` asks: whether installed files will work, and not whether a build is complete. Code in only some bundles
  // and a gap in an optional library are then warnings, and a library that compiles its kernels needs none.
  bool asks_if_usable = false;
};

}  // namespace rocmprobe
