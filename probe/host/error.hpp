#pragma once

#include <cerrno>
#include <system_error>

namespace rocmprobe {

// Why the last call to the C library failed.
inline std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace rocmprobe
