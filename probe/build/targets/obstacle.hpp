#pragma once

#include <optional>
#include <string>

#include "core/message.hpp"

namespace rocmprobe {

// Why a target cannot be built, or why that cannot be told.
struct Obstacle {
  Message reason;
  Message fix;
  std::string from;
  bool certain = true;
};
using MaybeObstacle = std::optional<Obstacle>;

}  // namespace rocmprobe
