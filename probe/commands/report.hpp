// rocmprobe report
#pragma once

#include "machine/survey.hpp"
#include "machine/system.hpp"

namespace rocmprobe {

struct Report {
  Survey survey;  // of everything
  System system;
  Findings findings;
};

Report run_report(const Options& options);

}  // namespace rocmprobe
