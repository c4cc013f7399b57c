// How to run without changing any file.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

// A mask, or else an override within one generation. Nothing if neither would work, or none is needed. `alone` is the
// verdict on each of the question's GPUs, were it the only one.
std::optional<Message> find_workaround(const CoverageView& view, const std::vector<Truth>& alone);

// How to hide the GPUs of this architecture.
std::optional<Message> mask_without(const std::vector<Device>& devices, const TargetId& hidden);

}  // namespace rocmprobe
