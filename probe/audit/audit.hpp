// The audit: do the built files hold the architectures, and the kernels, that they should?
#pragma once

#include "audit/expectation.hpp"
#include "audit/inventory.hpp"

namespace rocmprobe {

struct AuditQuery {
  Strings paths;
  std::optional<GivenText> expect;
  bool allow_partial = false;
  bool kernels = false;
  Strings allowed_kernels;
};

struct Audit {
  Inventory inventory;
  Expectation expectation;
  bool allow_partial = false;
  bool kernels = false;
  TargetIds unserved;  // the expected targets that some file lacks
  Findings findings;
};

Audit run_audit(Survey& survey, const AuditQuery& query, ScanOptions options);

// For one of the devices of `--expect native`.
enum class DeviceVerdict { runs, fails, unknown };
DeviceVerdict verdict_for(const Audit& audit, const Device& device);

}  // namespace rocmprobe
