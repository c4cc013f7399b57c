// --baseline: what an earlier release served, and this one does not.
#pragma once

#include "core/finding.hpp"
#include "coverage/units.hpp"

namespace rocmprobe {

struct Loss {
  std::string old_name;
  std::optional<std::size_t> binary;  // its counterpart; nothing if it is gone
  TargetIds targets;
  bool may_be_new = false;  // the counterpart is kept, and this is a build for another ROCm or a further code object
  std::optional<std::size_t> kernel_folder{};  // its counterpart, in place of a binary
  std::string lacking{};  // in place of a binary: a counterpart with no GPU code, or a package that has none of it
};

struct Comparison {
  std::vector<Loss> losses;
  Findings findings;
};

Comparison compare_with_baseline(const Inventory& old, const Inventory& now, bool allow_partial);

}  // namespace rocmprobe
