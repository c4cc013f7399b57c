// A folder of this machine as a container.
#pragma once

#include <functional>

#include "formats/container.hpp"

namespace rocmprobe {

// Is told of each read of the disk: the file, and how many bytes.
using Progress = std::function<void(const std::string& file, std::size_t bytes)>;

// Its members are all that lies below it, depth first. Links are followed, and each file comes once. `name` is the
// folder as the user gave it, and `location` its path with links resolved.
std::unique_ptr<Container> open_folder(const std::string& name, const std::string& location, const Progress& progress);

}  // namespace rocmprobe
