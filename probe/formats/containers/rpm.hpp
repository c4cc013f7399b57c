// RPM packages of formats 4 and 6. Only the command reads them.
#pragma once

#include "formats/containers/container.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

std::unique_ptr<Container> open_rpm(Input& file, const ReadOptions& options);

}  // namespace rocmprobe
