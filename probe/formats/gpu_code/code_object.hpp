// One architecture's GPU code.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view spirv_magic = "\x03\x02\x23\x07";

// The target in a bundle entry's ID, such as hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+. Nothing for the host's entry,
// or another vendor's.
std::optional<TargetId> target_of_entry(std::string_view id);

// Code that its container says is for `id`. Checks that it is code, and for that processor.
CodeObject read_labelled_code(const TargetId& id, const Span& payload, bool with_kernels);

// A code object that is a file of its own.
CodeObject read_bare_code(const Span& file);

inline std::size_t kernel_hash(std::string_view name) { return std::hash<std::string_view>()(name); }

}  // namespace rocmprobe
