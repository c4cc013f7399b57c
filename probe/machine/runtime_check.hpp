// Loading the HIP runtime, and comparing it with what the files say.
#pragma once

#include "machine/devices/discover.hpp"

namespace rocmprobe {

struct RuntimeCheck {
  std::string library;
  std::optional<Version> version;
  std::optional<Devices> devices;  // if its list differs from the kernel's
  Findings findings;               // without a version, the last one says why
};

// `discovery` is blank if the devices are not needed.
RuntimeCheck check_runtime(const Machine& machine, const RuntimeTools& tools, const std::optional<KnownVersion>& hip,
                           const Discovery& discovery);

// Fills in `driven`, if there is a runtime and it answers.
void ask_which_are_driven(const RuntimeTools& tools, Devices& kfd);

}  // namespace rocmprobe
