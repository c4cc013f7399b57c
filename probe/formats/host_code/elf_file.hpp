// An ELF file: a host binary, or a bare code object.
#pragma once

#include "formats/contents.hpp"
#include "formats/host_code/kernels.hpp"

namespace rocmprobe {

// The kernels that an x86-64 file's host code registers with the HIP runtime.
Registrations read_elf_registrations(const ObjectFile& elf);

inline constexpr std::string_view elf_magic = "\177ELF";

Contents read_elf_file(const Span& file, const ReadOptions& options);

}  // namespace rocmprobe
