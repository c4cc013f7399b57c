// The gate: every requested target is either kept, or named in a finding with its reason and fix.
#pragma once

#include "build/targets/obstacle.hpp"
#include "build/targets/request.hpp"

namespace rocmprobe {

struct Gate {
  std::string source;
  TargetIds kept;
  TargetIds droppable;  // those of `kept` that need not be built
  TargetIds dropped;
  Findings findings;                  // with an error among them, `kept` is no answer
  Scope depends_on = scope::nothing;  // the parts of the survey that decided it, whose findings therefore matter
  Toolchain toolchain{};              // that it was judged with
};

// What the survey for run_gate() must have.
Scope gate_scope(const Machine& machine, const TargetQuery& query);

// The finding for a target that did not pass. `way_round` says how to build without it, if it is required. If its drop
// is allowed, that is a note and not a warning.
Finding explain_obstacle(const ListEntry& target, const Obstacle& obstacle, const std::string& way_round,
                         bool is_drop_allowed = false);

Gate run_gate(const Survey& survey, const TargetQuery& query);

}  // namespace rocmprobe
