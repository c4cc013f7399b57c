// The result of `runs` for many GPUs, in one screen.
#pragma once

#include "commands/runs.hpp"

namespace rocmprobe {

// The GPUs that have one verdict for one cause.
struct SummaryRow {
  std::string verdict;
  std::string cause;  // empty for those that simply run
  Strings gpus;
};
// The best first.
std::vector<SummaryRow> summary_rows(const RunsResult& result);

// Of the findings that say the same of one file for several GPUs, the first stands for all.
Findings one_for_all_gpus(const Findings& findings);
// What one fix mends is one cause, as when a wheel has both a library's code and its kernel folder.
Findings one_for_each_fix(const Findings& findings);

}  // namespace rocmprobe
