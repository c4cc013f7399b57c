// The findings on code that a runtime refuses, or may refuse.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

Findings load_findings(const UnitFits& fits, Standard standard);

}  // namespace rocmprobe
