// Whether a target lies within its range of versions.
#pragma once

#include "build/targets/obstacle.hpp"
#include "build/targets/request.hpp"

namespace rocmprobe {

// A project's own floor, in place of the table's.
struct Floor {
  std::string processor;
  Component component = Component::hip;
  WrittenVersion since;
  std::string origin;
};

// Entries such as gfx950=rocm7.0, separated as in a list of targets.
std::vector<Floor> parse_floors(const GivenText& given);

// The versions that version_obstacle() compares for this processor.
Scope versions_compared(const std::vector<Floor>& floors, const std::string& processor);
MaybeObstacle version_obstacle(const Survey& survey, const std::vector<Floor>& floors, const std::string& processor);

}  // namespace rocmprobe
