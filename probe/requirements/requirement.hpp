#pragma once

#include "core/finding.hpp"

namespace rocmprobe {

// One thing that was asked, and what was found.
struct Requirement {
  std::string wanted;
  std::string found;
  std::optional<Finding> error;  // nothing if it holds
};
using Requirements = std::vector<Requirement>;

}  // namespace rocmprobe
