// Whether the files run on each GPU, given how the runtime treats the GPUs together.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

struct GpuVerdicts {
  std::vector<Truth> runs;            // one for each of the question's devices
  std::optional<Message> workaround;  // a setting with which it would run
  Findings findings;                  // those that were given, and those that only the GPUs themselves explain
};

// `found` is all that is known of the files.
GpuVerdicts judge_gpus(const CoverageView& view, const Findings& found);

// Whether two GPUs that are next to each other get the same answer.
inline bool are_alike(const Device& a, const Device& b) {
  return a.id == b.id && a.physical_arch == b.physical_arch && a.lacks_atomics == b.lacks_atomics;
}

// Whether it is about this GPU, or about all.
inline bool concerns(const Finding& finding, const Device& device) {
  return finding.archs.empty() || is_member(finding.archs, to_string(device.id));
}

}  // namespace rocmprobe
