// The audit's verdict: do the built files hold the architectures, and the kernels, that they should?
#pragma once

#include "audit/baseline.hpp"
#include "audit/gaps.hpp"

namespace rocmprobe {

struct AuditRules {
  bool allow_partial = false;
  bool kernels = false;  // the tree must have been read with them
  Strings allowed_kernels{};
  Strings ignored{};
};

enum class DeviceVerdict { runs, fails, unknown };

struct Audit {
  AuditRules rules;
  Expectation expectation;
  Inventory inventory;  // without the missing kernels that are allowed
  std::vector<UnitVerdict> units{};
  std::optional<std::vector<Loss>> losses{};  // if there is a baseline
  std::vector<DeviceVerdict> verdicts{};      // one for each of the expectation's devices
  Findings findings{};                        // one for each file; see one_for_each_cause()
};

// `baseline` may be nullptr.
Audit judge_inventory(Inventory inventory, const Expectation& expectation, const AuditRules& rules,
                      const Inventory* baseline = nullptr);

// Whether all was read, and none of it is GPU code.
bool is_host_only(const Audit& audit);

}  // namespace rocmprobe
