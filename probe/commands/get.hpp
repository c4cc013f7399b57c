// rocmprobe get
#pragma once

#include "core/finding.hpp"
#include "survey/options.hpp"
#include "survey/value.hpp"

namespace rocmprobe {

struct GetResult {
  Value value;
  Findings findings;
};

// Does only the work that this key needs.
GetResult run_get(const Options& options, const std::string& key);

}  // namespace rocmprobe
