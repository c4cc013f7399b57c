// rocmprobe get
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"
#include "machine/value.hpp"

namespace rocmprobe {

struct GetResult {
  Value value;
  Findings findings;
};

// Does only the work that this key needs.
GetResult run_get(const Options& options, const std::string& key);

}  // namespace rocmprobe
