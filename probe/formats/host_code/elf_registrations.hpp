// The kernels that an x86-64 ELF file's host code registers with the HIP runtime.
#pragma once

#include "formats/host_code/kernels.hpp"

namespace rocmprobe {

Registrations read_elf_registrations(const ObjectFile& elf);

}  // namespace rocmprobe
