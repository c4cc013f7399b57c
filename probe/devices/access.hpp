// What to tell someone whose GPUs are there but cannot be opened.
#pragma once

#include <system_error>

#include "core/finding.hpp"

namespace rocmprobe {

// `error` is from opening or reading `path`.
Finding access_problem(const std::string& path, std::error_code error);
Finding no_driver_note(const std::string& from);
Finding no_gpu_note(const std::string& from);

}  // namespace rocmprobe
