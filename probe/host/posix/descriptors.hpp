// File descriptors, and the errors of the C library.
#pragma once

#include <cerrno>
#include <string_view>
#include <system_error>

#include "host/handle.hpp"

namespace rocmprobe {

// Why the last call to the C library failed.
inline std::error_code last_error() { return {errno, std::generic_category()}; }

// Negative if it could not be opened.
inline int descriptor_of(const Handle& handle) { return static_cast<int>(handle.number()); }

std::error_code write_all(int descriptor, std::string_view text);

}  // namespace rocmprobe
