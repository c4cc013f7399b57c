// The findings on code that a runtime refuses, or may refuse.
#pragma once

#include "coverage/audit/unit_verdict.hpp"

namespace rocmprobe {

// "holds code object v6, which HIP 6.1.40091 does not load".
std::string load_gap_in_words(const LoadGap& gap);

Findings load_findings(const UnitVerdict& verdict);

}  // namespace rocmprobe
