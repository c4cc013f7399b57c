// rocmprobe audit, and the step that rocmprobe_verify() adds after a link
#pragma once

#include "coverage/audit/audit.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

struct AuditQuery {
  Strings paths;
  std::optional<GivenText> expect;
  AuditRules rules;
  Strings baseline{};
  Strings for_hip{};
};

Audit run_audit(const Options& options, const AuditQuery& query, const Progress& progress = {});

}  // namespace rocmprobe
