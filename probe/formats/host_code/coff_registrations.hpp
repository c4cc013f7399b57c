// The kernels that an x86-64 Windows file's host code registers with the HIP runtime.
#pragma once

#include "formats/host_code/coff.hpp"
#include "formats/host_code/kernels.hpp"

namespace rocmprobe {

Registrations read_coff_registrations(const CoffFile& coff);

}  // namespace rocmprobe
