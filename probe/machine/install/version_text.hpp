// The version in the text of each kind of version file. Nothing comes back from a text that does not state all of one.
#pragma once

#include "core/version.hpp"

namespace rocmprobe {

// `#define ROCM_VERSION_MAJOR 7` and its two siblings, or the same as `HIP_VERSION_MAJOR=7`.
std::optional<Version> version_in_definitions(std::string_view text, Component component);
std::optional<Version> version_in_definitions(std::string_view text, const std::string& name, Numbering numbering);
// A file of one line, such as .info/version.
std::optional<Version> version_in_line(std::string_view text);
// `set(PACKAGE_VERSION "7.2.4")`.
std::optional<Version> version_in_cmake_package(std::string_view text, Numbering numbering = Numbering::release);
// A wheel's METADATA.
std::optional<Version> version_in_metadata(std::string_view text);
// Those of libx.so.5.2, as they are written.
std::optional<WrittenVersion> numbers_after_so(std::string_view name);
// librocm-core.so.1.0.70204, or libamdhip64.so.6.3.42134-9a63ab0.
std::optional<Version> version_in_library_name(std::string_view name, Component component);
// AMD's libamdhip64.so.6.2.60204 ends in ROCm's 6.2.4, not in HIP's patch.
std::optional<Version> rocm_in_hip_library_name(std::string_view name);

}  // namespace rocmprobe
