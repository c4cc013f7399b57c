// How well one unit serves the expected architectures.
#pragma once

#include "coverage/audit/coverage.hpp"
#include "coverage/audit/expectation.hpp"
#include "coverage/audit/kernel_data.hpp"
#include "coverage/audit/rules.hpp"

namespace rocmprobe {

struct Gap {
  TargetId target;
  Coverage coverage;
  std::string words;     // "gfx950 in 1 of its 2 bundles"
  KernelData kernels{};  // for a kernel folder
};

// Code that is there, and that a runtime refuses or may refuse.
struct LoadGap {
  std::optional<TargetId> gpu;  // nothing for --for-hip
  Loading loading;
  Runtime runtime;
};

struct UnitVerdict {
  Unit unit;
  TargetIds held;
  std::vector<Gap> gaps{};
  std::vector<Gap> doubts{};     // those that cannot be told
  std::vector<Gap> tolerated{};  // those that are only warnings
  std::vector<LoadGap> load_gaps{};
};

UnitVerdict judge_unit(const Inventory& inventory, Unit unit, const Expectation& expectation, const AuditRules& rules);

// Each gives nullptr if there is none.
const Gap* gap_for(const std::vector<Gap>& gaps, const TargetId& gpu);
const LoadGap* load_gap_for(const UnitVerdict& verdict, const TargetId& gpu);

// By all that the verdict has found, and by the kernels that its files lack.
Truth unit_serves(const Inventory& inventory, const UnitVerdict& verdict, const TargetId& gpu);

}  // namespace rocmprobe
