// pip and uv, which keep to themselves all that a package's build prints, unless it fails.
#pragma once

#include "host/machine.hpp"

namespace rocmprobe {

struct BuildFrontend {
  std::string name;
  std::string scratch;  // a folder that the steps of the build share, and that it removes; empty if none is known
  // Its display of progress is this high at most, as a rule. It redraws that over the terminal's last lines.
  std::size_t redrawn_lines = 0;
};

// The one whose build we are part of. `ancestors` has the command lines of our parent, its parent, and so on.
std::optional<BuildFrontend> build_frontend(const Machine& machine, const std::vector<Strings>& ancestors);

}  // namespace rocmprobe
