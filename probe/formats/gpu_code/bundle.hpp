// Clang's offload bundles, plain and compressed.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";
inline constexpr std::string_view compressed_bundle_magic = "CCOB";

struct SizedBundle {
  Bundle bundle;
  std::uint64_t size = 0;
};

// The one bundle that the bytes begin with.
SizedBundle read_bundle_at(const Span& bytes, const ReadOptions& options);
// It takes 64 bytes to tell one.
std::optional<std::size_t> first_bundle_in(std::string_view block);

Contents read_bundle_file(const Span& file, const ReadOptions& options);

// Bundles one after another, with zeros between them: a .hip_fatbin section, or a .co file. `address` is where the
// bytes are mapped.
Bundles read_bundles(const Span& bytes, std::uint64_t address, const ReadOptions& options);

// Bundles anywhere among other bytes, for a binary that has no table of sections.
Bundles search_for_bundles(const Span& bytes, const ReadOptions& options);

}  // namespace rocmprobe
