// --baseline: what an earlier release served, and this one does not.
#pragma once

#include "core/finding.hpp"
#include "coverage/audit/losses.hpp"

namespace rocmprobe {

struct Comparison {
  std::vector<Loss> losses;
  Findings findings;
};

Comparison compare_with_baseline(const Inventory& old, const Inventory& now, bool allow_partial);

}  // namespace rocmprobe
