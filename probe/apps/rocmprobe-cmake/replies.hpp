// One reply for each CMake function.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "survey/survey.hpp"

namespace rocmprobe {

Reply reply_to_find(Survey& survey, const Call& call);
Reply reply_to_targets(Survey& survey, const Call& call);
Reply reply_to_filter(Survey& survey, const Call& call);

// The survey's warnings, with those about devices as status lines unless the devices are needed.
Findings configure_findings(Survey& survey, bool needs_devices);

}  // namespace rocmprobe
