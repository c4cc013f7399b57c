// The table of formats. A file's first bytes decide what it is.
#pragma once

#include "bytes/unpacked.hpp"
#include "formats/container.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

enum class Role {
  other,               // holds nothing that we judge
  binary,              // may hold GPU code
  static_library,      // a container whose members make one binary
  package,             // a container whose members are files of their own
  unsupported_archive  // a tar file, a compressed file or a distribution's package, which we do not open
};

// Each function throws Unreadable if the file cannot be judged.
struct Format {
  std::string_view name;
  std::string_view magic;
  Role role = Role::other;
  Contents (*read)(const Span& file, const ReadOptions& options) = nullptr;  // for a binary
  std::unique_ptr<Container> (*open)(const Span& file) = nullptr;            // for a container
  std::size_t magic_offset = 0;
};

// Enough bytes for format_of().
inline constexpr std::size_t format_bytes = 264;
inline constexpr Format unknown_format{"unknown", ""};

const Format& format_of(std::string_view head);

// For compressed streams: readers come back to the pages where a known format begins.
Landmark find_format_landmark(std::string_view page);

}  // namespace rocmprobe
