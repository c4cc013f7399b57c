// The audit's result at a glance: files against architectures, with the gaps marked.
#pragma once

#include "audit/audit.hpp"

namespace rocmprobe {

std::string render_audit_text(const Audit& audit, bool colour);

}  // namespace rocmprobe
