// The findings that are particular to a library whose code is in kpack archives.
#pragma once

#include "coverage/audit/unit_verdict.hpp"

namespace rocmprobe {

Findings kpack_findings(const Inventory& inventory, const UnitVerdict& verdict, const TargetIds& expected);

}  // namespace rocmprobe
