// The gate: every requested target is either kept, or named in a finding with its reason and fix.
#pragma once

#include "targets/request.hpp"

namespace rocmprobe {

struct Gate {
  std::string source;
  TargetIds kept;
  TargetIds dropped;
  Findings findings;  // the survey's too; with an error among them, `kept` is no answer
};

Gate run_gate(Survey& survey, const TargetQuery& query);

}  // namespace rocmprobe
