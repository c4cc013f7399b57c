// ROCmProbeWatch.cmake, at the end of the configure
#pragma once

#include "build/project/project.hpp"
#include "build/targets/request.hpp"

namespace rocmprobe {

struct WatchResult {
  std::string summary;  // empty if nothing is expected, or that is not built
  Findings findings;
};

// ROCMPROBE_EXPECT is expected, else the first of the user's settings.
WatchResult run_watch(Options options, std::vector<UserSetting> settings, const Project& project);

}  // namespace rocmprobe
