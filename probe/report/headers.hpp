// The parts of the headers of ROCmProbe::config that come from the probe and the architecture table.
#pragma once

#include "core/arch.hpp"

namespace rocmprobe {

// ROCMPROBE_ROCM_AT_LEAST or ROCMPROBE_HIP_AT_LEAST; only a comment if the version is unknown.
std::string version_macro(Component component, const std::optional<KnownVersion>& known);

// The arms of the conditional expression in fp8_encoding().
std::string fp8_rows();
// The preprocessor's condition for a device pass with this encoding.
std::string device_pass_condition(Fp8 fp8);

// The arms of the conditional expression in arch().
std::string arch_rows();
// An #elif for each architecture, which gives the name of the one that a device pass compiles.
std::string device_pass_names();

}  // namespace rocmprobe
