// rocmprobe targets
#pragma once

#include "commands/policy.hpp"
#include "targets/gate.hpp"

namespace rocmprobe {

struct TargetsResult {
  Survey survey;
  Gate gate;
  Findings findings;
};

TargetsResult run_targets(const Options& options, TargetQuery query);

}  // namespace rocmprobe
