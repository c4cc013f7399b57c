// The findings that are particular to a library whose code is in kpack archives.
#pragma once

#include "coverage/verdict.hpp"

namespace rocmprobe {

Findings kpack_findings(const CoverageView& view, const UnitFits& fits);

}  // namespace rocmprobe
