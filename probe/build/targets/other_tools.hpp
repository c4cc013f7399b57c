// The variables by which other tools are told their targets. They are no request, but someone meant them.
#pragma once

#include "build/targets/request.hpp"

namespace rocmprobe {

bool other_tools_ask_for_native(const Machine& machine);

// A warning for each that names a GPU which none of `requested` serves. One that is the project's own setting is a
// request, and is left out.
Findings other_tools_warnings(const Survey& survey, const TargetQuery& query, const TargetIds& requested);

}  // namespace rocmprobe
