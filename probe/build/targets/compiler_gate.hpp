// Whether the real compiler and its device libraries can build a target.
#pragma once

#include "build/targets/obstacle.hpp"
#include "build/targets/request.hpp"

namespace rocmprobe {

// One answer for each of `ids`. Adds a note if there is no compiler to ask.
std::vector<MaybeObstacle> compiler_obstacles(const Survey& survey, const TargetQuery& query, const TargetIds& ids,
                                              Findings& findings);

// The same for a project's C++ compiler, where that is the one that builds the GPU code.
std::vector<MaybeObstacle> cxx_compiler_obstacles(const Survey& survey, const std::string& compiler,
                                                  const TargetIds& ids, Findings& findings);

// CMake takes CXX="ccache hipcc" for the compiler ccache, with an argument.
std::string compiler_behind(const std::string& command, const std::string& arguments);

// hipcc compiles every C++ source as HIP.
bool is_hipcc(const std::string& compiler);

}  // namespace rocmprobe
