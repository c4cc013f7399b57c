// The findings for expected architectures that the GPU code lacks.
#pragma once

#include "audit/coverage.hpp"
#include "audit/expectation.hpp"

namespace rocmprobe {

struct Gaps {
  TargetIds unserved;  // the expected targets that some unit lacks
  Findings findings;
};

Gaps find_gaps(const std::vector<Unit>& units, const Expectation& expectation, bool allow_partial);

}  // namespace rocmprobe
