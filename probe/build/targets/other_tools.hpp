// The variables by which other tools are told their targets. They are no request, but someone meant them.
#pragma once

#include "core/target_list.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

bool other_tools_ask_for_native(const Machine& machine);

// A warning for each that names a GPU which none of `requested` serves.
Findings other_tools_warnings(const Survey& survey, const TargetIds& requested);

}  // namespace rocmprobe
