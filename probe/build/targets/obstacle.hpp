#pragma once

#include <optional>
#include <string>

namespace rocmprobe {

// Why a target cannot be built, or why that cannot be told.
struct Obstacle {
  std::string reason;
  std::string fix;
  std::string from;
  bool certain = true;
};
using MaybeObstacle = std::optional<Obstacle>;

}  // namespace rocmprobe
