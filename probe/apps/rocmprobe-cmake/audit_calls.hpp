// The parts of the helper that need the audit.
#pragma once

#include "apps/rocmprobe-cmake/protocol.hpp"
#include "build/targets/request.hpp"
#include "commands/libs.hpp"

namespace rocmprobe {

struct AuditCalls {
  AskLibraries ask_libraries;
  DescribeLibraries describe_libraries;
  Findings (*audit_step)(Call& call);
  Findings (*preflight_step)(Call& call);
};

inline const AuditCalls& linked(const AuditCalls* audit) {
  if (audit == nullptr) refuse(unexpected_failure("this helper was linked without the audit"));
  return *audit;
}

}  // namespace rocmprobe
