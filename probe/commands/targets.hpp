// rocmprobe targets
#pragma once

#include "build/targets/gate.hpp"
#include "commands/policy.hpp"

namespace rocmprobe {

struct TargetsResult {
  Survey survey;
  Gate gate;
  Findings findings;
};

TargetsResult run_targets(const Options& options, TargetQuery query);

}  // namespace rocmprobe
