// rocminfo's output as a source of devices.
#pragma once

#include "host/process.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// `text` is decoded. Saved output may be an excerpt, quoted, or inside a log; live output must be whole.
Devices parse_rocminfo(std::string_view text, const std::string& source, bool saved);

struct RocminfoRun {
  Devices devices;
  bool ended_by_itself = false;  // and not by a hang, a crash or a flood
};
RocminfoRun run_rocminfo(const std::string& program, double timeout_seconds, RunLog* runs);

}  // namespace rocmprobe
