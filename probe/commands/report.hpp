// rocmprobe report
#pragma once

#include "machine/survey.hpp"

namespace rocmprobe {

struct Report {
  Survey survey;  // of everything
  Findings findings;
};

Report run_report(const Options& options);

}  // namespace rocmprobe
