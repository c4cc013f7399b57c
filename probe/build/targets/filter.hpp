// The part of a build's targets that suits one library or feature.
#pragma once

#include "core/arch.hpp"
#include "core/finding.hpp"
#include "core/target_id.hpp"

namespace rocmprobe {

// What is empty, or 0, does not narrow.
struct TargetFilter {
  std::vector<Fp8> encodings;
  std::vector<Matrix> matrix_kinds;
  unsigned wave = 0;
  TargetIds archs;
};

// A target that is left out because the table cannot say whether it suits gets a warning.
TargetIds filter_targets(const TargetIds& targets, const TargetFilter& filter, Findings& findings);

}  // namespace rocmprobe
