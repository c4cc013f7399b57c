// The audit's view of a coverage: do the built files hold the architectures, and the kernels, that they should?
#pragma once

#include "coverage/audit/baseline.hpp"
#include "coverage/audit/links.hpp"
#include "coverage/rules.hpp"
#include "coverage/verdict.hpp"

namespace rocmprobe {

struct Audit {
  AuditRules rules;
  Question question;
  Inventory inventory;  // without the missing kernels that are allowed
  Coverage coverage;
  std::optional<std::vector<Loss>> losses;  // if there is a baseline
  std::vector<LinkGap> link_gaps;
  Strings built_without_hip;  // packages and files
  std::vector<Truth> runs;    // one for each of the question's devices
  Findings findings;          // one for each file; see one_for_each_cause()
};

inline Standard standard_of(const AuditRules& rules) {
  return rules.allow_partial ? Standard::one_bundle : Standard::every_bundle;
}

// `baseline` may be nullptr. `known` are the errors about the GPUs themselves.
Audit judge_inventory(Inventory inventory, const Question& question, AuditRules rules,
                      const Inventory* baseline = nullptr, const Findings& known = {});

// Whether all was read, and none of it is GPU code.
bool is_host_only(const Audit& audit);

}  // namespace rocmprobe
