// The reply to find_package(ROCmProbe).
#pragma once

#include "apps/rocmprobe-cmake/audit_calls.hpp"
#include "commands/find_package.hpp"

namespace rocmprobe {

struct FindRequest {
  PackageQuery query;
  bool is_optional = false;
  bool is_quiet = false;
};

FindRequest find_request(Call& call);
Reply reply_to_find(const Options& options, PackageQuery query, const AuditCalls* audit);
// Without REQUIRED, CMake shows the errors of find_package as a warning. Under QUIET it does not, so we do.
Reply as_optional(Reply reply, bool is_quiet);

}  // namespace rocmprobe
