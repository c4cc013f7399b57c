// find_package(ROCmProbe)
#pragma once

#include "survey/survey.hpp"

namespace rocmprobe {

struct PackageResult {
  Survey survey;  // of everything
  Strings found;  // the components
  Findings findings;
};

PackageResult run_find_package(const Options& options, const Strings& required);

}  // namespace rocmprobe
