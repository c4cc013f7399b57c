// What to tell someone whose GPUs are there but cannot be opened.
#pragma once

#include "core/finding.hpp"

namespace rocmprobe {

// `error` is the errno value of opening or reading `path`.
Finding access_problem(const std::string& path, int error);
Finding no_driver_note(const std::string& from);
Finding no_gpu_note(const std::string& from);

}  // namespace rocmprobe
