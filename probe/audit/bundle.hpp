// Clang's offload bundles, plain and compressed.
#pragma once

#include "audit/inventory.hpp"

namespace rocmprobe {

// Bundles one after another, with zeros between them: a .hip_fatbin section, or a .co file. `address` is where the
// bytes are mapped.
std::vector<Bundle> read_bundles(const Span& bytes, std::uint64_t address, const ScanOptions& options);

// Bundles anywhere among other bytes, for a binary that has no table of sections.
std::vector<Bundle> search_for_bundles(const Span& bytes, const ScanOptions& options);

}  // namespace rocmprobe
