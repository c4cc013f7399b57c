// The parts of <rocmprobe/config.h> and <rocmprobe/fp8.hpp> that come from the probe and the architecture table.
#pragma once

#include "core/arch.hpp"

namespace rocmprobe {

// ROCMPROBE_ROCM_AT_LEAST or ROCMPROBE_HIP_AT_LEAST; only a comment if the version is unknown.
std::string version_macro(Component component, const std::optional<KnownVersion>& known);

// The arms of the conditional expression in fp8_encoding().
std::string fp8_rows();
// The preprocessor's condition for a device pass with this encoding.
std::string device_pass_condition(Fp8 fp8);

}  // namespace rocmprobe
