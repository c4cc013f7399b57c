// Telling formats apart by their first bytes.
#pragma once

#include <string_view>

namespace rocmprobe {

enum class Format {
  other,
  elf,
  bundle,
  compressed_bundle,
  offload_binary,
  bitcode,
  spirv,
  archive,
  thin_archive,
  zip,
  kpack,
  packed_tree
};

inline constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";
inline constexpr std::string_view compressed_bundle_magic = "CCOB";
// Enough bytes for format_of().
inline constexpr std::size_t format_bytes = 264;

// `packed_tree` is a tar file, a compressed file or a distribution's package: none of which we open.
Format format_of(std::string_view head);

// Content decides what a file is. Its name only says that no content is damage, and not some other kind of file.
bool has_binary_name(std::string_view path);

}  // namespace rocmprobe
