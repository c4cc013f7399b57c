// The audit's result at a glance: files against architectures, with the gaps marked.
#pragma once

#include "audit/audit.hpp"

namespace rocmprobe {

std::string render_audit_text(const Audit& audit, bool colour);

struct AuditTotals {
  Strings archs;
  std::size_t bundles = 0;
  std::size_t code_objects = 0;
  std::size_t files = 0;
  std::size_t kernels = 0;
};
AuditTotals totals_of(const Inventory& inventory);

}  // namespace rocmprobe
