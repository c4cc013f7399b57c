// Reading the project that cmake/detail/gather.cmake describes.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "build/project/project.hpp"

namespace rocmprobe {

// gate=, directory=, target= and source= each begin a record, and .NAME= is a property of the latest.
Project project_of(const Call& call);

}  // namespace rocmprobe
