// Saying once what holds for many files.
#pragma once

#include "core/finding.hpp"

namespace rocmprobe {

// Findings of one cause become one, which names their first few files.
Findings one_for_each_cause(const Findings& findings);

}  // namespace rocmprobe
