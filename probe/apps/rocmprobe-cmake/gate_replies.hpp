// The replies to rocmprobe_targets(), and to the comparison at the end of the configure.
#pragma once

#include "apps/rocmprobe-cmake/audit_calls.hpp"
#include "commands/project.hpp"

namespace rocmprobe {

struct TargetsRequest {
  TargetQuery query;
  GateSurroundings around;
  std::string cxx_compiler;
};

TargetsRequest targets_request(Call& call);
Reply reply_to_targets(const Options& options, const TargetsRequest& request, const AuditCalls* audit);
Reply reply_to_project(const Options& options, const Project& project);

}  // namespace rocmprobe
