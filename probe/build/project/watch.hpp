// Comparing what each target is compiled for with what the person who builds it expects.
#pragma once

#include "build/project/compiles.hpp"
#include "core/finding.hpp"
#include "core/target_id.hpp"

namespace rocmprobe {

struct Expectation {
  TargetIds archs;
  std::string origin;  // the setting that names them
  Strings exempt{};    // globs of targets' names
  Strings native{};    // what a compile for "native" builds here
};

// `all` has only the targets that compile HIP.
Findings judge_expectation(const std::vector<TargetCompiles>& all, const Expectation& expected);

}  // namespace rocmprobe
