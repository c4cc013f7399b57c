// The audit's result at a glance: what is missing first, in 100 columns.
#pragma once

#include "coverage/audit/audit.hpp"

namespace rocmprobe {

std::string render_audit_text(const Audit& audit, bool with_sizes, bool colour);

}  // namespace rocmprobe
