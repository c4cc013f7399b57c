// Which findings a command reports, and strict mode. Every command that surveys ends in conclude().
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

enum class Show { nothing, warnings_as_notes, warnings, everything };

struct Policy {
  Show install;  // the survey's findings, by topic
  Show devices;
  Show own;  // those of the command's verdict
  bool obeys_strict = true;
};

namespace policy {
inline constexpr Policy report{Show::everything, Show::everything, Show::everything};
inline constexpr Policy verdict{Show::warnings, Show::warnings, Show::everything};
// For `get` and `env`, whose output is captured.
inline constexpr Policy values{Show::warnings, Show::warnings, Show::warnings};
inline constexpr Policy package_without_devices{Show::warnings, Show::warnings_as_notes, Show::everything};
// find_package has reported the install, but the devices perhaps only in status lines.
inline constexpr Policy after_find_package{Show::nothing, Show::warnings, Show::everything};
inline constexpr Policy own_only{Show::nothing, Show::nothing, Show::everything};
// A warning about the machine does not fail a project's test.
inline constexpr Policy gpu_test{Show::warnings, Show::warnings, Show::everything, false};
}  // namespace policy

// The survey's findings and then the command's own. An error takes the place of a survey's finding that says the same.
Findings conclude(const Options& options, const Policy& policy, const Findings& surveyed, const Findings& own = {});

}  // namespace rocmprobe
