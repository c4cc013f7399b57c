// Reading the project that cmake/detail/gather.cmake describes.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "build/project/project.hpp"

namespace rocmprobe {

// gate=, directory=, target= and source= each begin a record, and .NAME= belongs to the latest. A NAME in capitals is
// one of CMake's own variables or properties.
Project project_request(Call& call);

}  // namespace rocmprobe
