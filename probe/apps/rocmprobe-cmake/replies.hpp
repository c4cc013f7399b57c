// One reply for each CMake function.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "survey/survey.hpp"

namespace rocmprobe {

Reply reply_to_find(Survey& survey, const Call& call);
Reply reply_to_targets(Survey& survey, const Call& call);
Reply reply_to_filter(Survey& survey, const Call& call);
Reply reply_to_verify(Survey& survey, const Call& call);

// This runs after a link, and speaks to the build's log.
Findings verify_linked_file(Survey& survey, const Call& call);
// Sets the file aside if the findings hold an error.
void settle_linked_file(const Call& call, Findings& findings);

// The survey's warnings, with those about devices as status lines unless the devices are needed.
Findings configure_findings(Survey& survey, bool needs_devices);

}  // namespace rocmprobe
