// rocmprobe get, and rocmprobe env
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

struct EnvResult {
  Values values;
  Findings findings;
};

// A needed version that is unknown is an error.
EnvResult run_env(const Options& options, const std::vector<Component>& needed);

}  // namespace rocmprobe
