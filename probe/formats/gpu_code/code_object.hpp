// One architecture's GPU code.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view spirv_magic = "\x03\x02\x23\x07";

// The target in a bundle entry's ID, such as hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+. Nothing for the host's entry,
// or another vendor's.
std::optional<TargetId> target_of_entry(std::string_view id);

// Code that its container labels `id`, with the target that both the label and its own header allow. Nothing if there
// is none, as for the empty code that an -fgpu-rdc link makes for a GPU that no source file was compiled for.
std::optional<CodeObject> read_labelled_code(const TargetId& id, const Span& payload, const ReadOptions& options);

// A code object that is a file of its own.
CodeObject read_bare_code(const Span& file, bool with_hidden_arguments = false);

inline std::size_t kernel_hash(std::string_view name) { return std::hash<std::string_view>()(name); }

}  // namespace rocmprobe
