// --baseline: what an earlier release served, and this one does not.
#pragma once

#include "audit/units.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

struct Loss {
  std::string name;  // the new file's, or the old one's if it is gone
  Strings archs;
  bool is_gone = false;
  std::vector<UnitFile> files;  // the new ones
};

struct Comparison {
  std::vector<Loss> losses;
  Findings findings;
};

Comparison compare_with_baseline(const Inventory& old, const Inventory& now, bool allow_partial);

}  // namespace rocmprobe
