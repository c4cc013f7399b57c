// --baseline: what an earlier release served, and this one does not.
#pragma once

#include "audit/units.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

struct Loss {
  std::string old_name;
  std::optional<Unit> unit;  // its counterpart; nothing if it is gone
  TargetIds targets;
};

struct Comparison {
  std::vector<Loss> losses;
  Findings findings;
};

Comparison compare_with_baseline(const Inventory& old, const Inventory& now, bool allow_partial);

}  // namespace rocmprobe
