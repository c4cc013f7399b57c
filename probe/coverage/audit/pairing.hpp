// Pairing the files of one release with those of the next.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

// A name without its version numbers and hashes: libk.so for libk-3f2a91bc.so.1.2.
std::string without_versions(std::string_view name);

// A path in lower case, without the numbers after "rocm" or "hip": the same for libk_rocm64.so and libk_rocm70.so.
std::string without_rocm_version(std::string_view path);

// For each old path, the number of its new one. Each new path is given once. Paths pair within like packages
// first, by as many of their last names as they can, and by exact names before those that differ in version numbers.
std::vector<std::optional<std::size_t>> pair_paths(const Strings& old_paths, const Strings& new_paths);

}  // namespace rocmprobe
