// Whether the files run on each GPU, given how the runtime treats the GPUs together.
#pragma once

#include "coverage/audit/audit.hpp"

namespace rocmprobe {

// Gives the audit its verdicts and its workaround, and the findings that only the GPUs themselves explain.
void judge_gpus(Audit& audit);

}  // namespace rocmprobe
