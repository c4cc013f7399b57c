// Output that someone saved: rocminfo's, or a list with one GPU's name on each line.
#pragma once

#include "machine/devices/device.hpp"

namespace rocmprobe {

// `text` is decoded.
Devices parse_saved_output(std::string_view text, const std::string& source);
// From a file of this machine, or from standard input ("-").
Devices read_saved_output(const std::string& path, double timeout_seconds);

}  // namespace rocmprobe
