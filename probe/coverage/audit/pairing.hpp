// Pairing the files of one release with those of the next.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

// A name without its version numbers and hashes: libk.so for libk-3f2a91bc.so.1.2.
std::string without_versions(std::string_view name);

// The same for each name of a path.
std::string plain_path(std::string_view path);

// What tells libk_gfx942.so and libk_rocm70.so from libk.so, once their numbers are gone.
std::string variant_marks(std::string_view path);

// What a binary's name has in common with that of its counterpart in any other build: the same for usr/lib64/libk.so.1
// and bin/k.dll, and for the modules of each Python.
std::string role_of_binary(std::string_view path);

// For each old path, the number of its new one. Each new path is given once. Paths pair within like packages
// first, by as many of their last names as they can, and by exact names before those that differ in version numbers.
std::vector<std::optional<std::size_t>> pair_paths(const Strings& old_paths, const Strings& new_paths);

}  // namespace rocmprobe
