// Wheels and other zip files. Only the command reads them, in adapters/zip.cpp.
#pragma once

#include "formats/container.hpp"

namespace rocmprobe {

inline constexpr std::string_view zip_magic = "PK\x03\x04";

std::unique_ptr<Container> open_zip(const Span& file);

}  // namespace rocmprobe
