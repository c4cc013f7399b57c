#pragma once

#include <cerrno>
#include <system_error>

namespace rocmprobe {

// Why the last call to the C library failed.
inline std::error_code last_error() { return {errno, std::generic_category()}; }

inline bool is_not_there(std::error_code error) {
  return error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory;
}

}  // namespace rocmprobe
