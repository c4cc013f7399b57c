// rocmprobe check, and rocmprobe_check()
#pragma once

#include "requirements/check.hpp"

namespace rocmprobe {

struct CheckResult {
  Requirements requirements;
  bool holds = false;
  Findings findings;
};

// Also warns of what is wrong with the devices and the runtime, whatever is asked.
CheckResult run_check(const Options& options, const CheckQuery& query);

// Surveys only what is asked. With `returns_result`, a requirement that is definitely unmet is only a note.
CheckResult run_configure_check(const Options& options, const CheckQuery& query, bool returns_result);

}  // namespace rocmprobe
