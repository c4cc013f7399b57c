// rocmprobe env
#pragma once

#include "core/finding.hpp"
#include "survey/options.hpp"
#include "survey/value.hpp"

namespace rocmprobe {

struct EnvResult {
  Values values;
  Findings findings;
};

// A needed version that is unknown is an error.
EnvResult run_env(const Options& options, const std::vector<Component>& needed);

}  // namespace rocmprobe
