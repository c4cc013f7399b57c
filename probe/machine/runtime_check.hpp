// Loading the HIP runtime, and comparing it with what the files say.
#pragma once

#include "machine/devices/discover.hpp"

namespace rocmprobe {

struct RuntimeCheck {
  std::string library;
  std::optional<Version> version;
  Findings findings;  // without a version, the last one says why
};

// `earlier` is what the runtime has answered about the devices, if it was asked.
RuntimeCheck check_runtime(const RuntimeTools& tools, const std::optional<KnownVersion>& hip,
                           const std::optional<RuntimeAnswer>& earlier);

}  // namespace rocmprobe
