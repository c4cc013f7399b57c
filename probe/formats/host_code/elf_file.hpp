// An ELF file: a host binary, or a bare code object.
#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

inline constexpr std::string_view elf_magic = "\177ELF";

Contents read_elf_file(const Span& file, const ReadOptions& options);

}  // namespace rocmprobe
