// The audit's verdict: do the built files hold the architectures, and the kernels, that they should?
#pragma once

#include "coverage/audit/baseline.hpp"
#include "coverage/audit/gaps.hpp"

namespace rocmprobe {

struct Audit {
  AuditRules rules;
  Expectation expectation;
  Inventory inventory;  // without the missing kernels that are allowed
  std::vector<UnitVerdict> units{};
  std::optional<std::vector<Loss>> losses{};  // if there is a baseline
  std::vector<Truth> verdicts{};              // one for each of the expectation's devices
  std::string workaround{};                   // a setting with which it would run; may be empty
  Findings findings{};                        // one for each file; see one_for_each_cause()
};

// The units and their findings. judge_gpus() completes it.
Audit judge_code(Inventory inventory, const Expectation& expectation, const AuditRules& rules);

// The whole audit of a release. `baseline` may be nullptr.
Audit judge_inventory(Inventory inventory, const Expectation& expectation, const AuditRules& rules,
                      const Inventory* baseline = nullptr);

// Whether all was read, and none of it is GPU code.
bool is_host_only(const Audit& audit);

}  // namespace rocmprobe
