// The findings on the expected architectures that the GPU code lacks.
#pragma once

#include "coverage/audit/unit_verdict.hpp"

namespace rocmprobe {

Findings gap_findings(const Inventory& inventory, const std::vector<UnitVerdict>& verdicts,
                      const Expectation& expectation);

}  // namespace rocmprobe
