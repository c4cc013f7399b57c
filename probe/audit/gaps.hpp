// The expected architectures that the GPU code lacks.
#pragma once

#include "audit/coverage.hpp"
#include "audit/expectation.hpp"

namespace rocmprobe {

struct Gap {
  TargetId target;
  Coverage coverage;
  std::string words;  // "gfx950 in 1 of its 2 bundles"
};

struct UnitVerdict {
  Unit unit;
  TargetIds held;
  std::vector<Gap> gaps;
  std::vector<Gap> doubts;  // those that cannot be told
};

UnitVerdict judge_unit(const Inventory& inventory, Unit unit, const TargetIds& expected, bool allow_partial);

// The targets that some unit lacks.
TargetIds unserved_by(const std::vector<UnitVerdict>& verdicts);

Findings gap_findings(const Inventory& inventory, const std::vector<UnitVerdict>& verdicts,
                      const Expectation& expectation);

}  // namespace rocmprobe
