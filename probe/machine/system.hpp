// The operating system under ROCm, for bug reports.
#pragma once

#include "core/finding.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

// AMD's own package of the amdgpu driver is `separate`, and states a version. The one that comes with Linux has none.
enum class DriverKind { unknown, not_loaded, in_tree, separate };

// An empty text is unknown.
struct System {
  std::string os;
  std::string linux_release;
  DriverKind driver = DriverKind::unknown;
  std::string driver_version;
  Findings findings;  // only notes, since no answer depends on any of this
};

System read_system(const Machine& machine);

}  // namespace rocmprobe
