// The audit's verdict: do the built files hold the architectures, and the kernels, that they should?
#pragma once

#include "audit/coverage.hpp"
#include "audit/expectation.hpp"

namespace rocmprobe {

struct AuditRules {
  bool allow_partial = false;
  bool kernels = false;  // the tree must have been read with them
  Strings allowed_kernels;
};

enum class DeviceVerdict { runs, fails, unknown };

struct Audit {
  AuditRules rules;
  Expectation expectation;
  Inventory inventory;  // without the missing kernels that are allowed
  std::vector<Unit> units;
  std::vector<DeviceVerdict> verdicts;  // one for each of the expectation's devices
  Findings findings;
};

Audit judge_tree(const Tree& tree, const Expectation& expectation, const AuditRules& rules);

// Whether all was read, and none of it is GPU code.
bool is_host_only(const Audit& audit);

}  // namespace rocmprobe
