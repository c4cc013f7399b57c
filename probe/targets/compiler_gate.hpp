// Whether the real compiler and its device libraries can build a target.
#pragma once

#include "targets/obstacle.hpp"
#include "targets/request.hpp"

namespace rocmprobe {

// One answer for each of `ids`. Adds a note if there is no compiler to ask.
std::vector<MaybeObstacle> compiler_obstacles(const Survey& survey, const TargetQuery& query, const TargetIds& ids,
                                              Findings& findings);

}  // namespace rocmprobe
