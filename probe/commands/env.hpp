// rocmprobe env
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"
#include "machine/value.hpp"

namespace rocmprobe {

struct EnvResult {
  Values values;
  Findings findings;
};

// A needed version that is unknown is an error.
EnvResult run_env(const Options& options, const std::vector<Component>& needed);

}  // namespace rocmprobe
