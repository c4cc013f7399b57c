// What the loader refuses, and what a Python package was built for instead, in words and with a fix.
#pragma once

#include "artifacts/starts/path_reading.hpp"

namespace rocmprobe {

Finding failure_finding(LoadTools& tools, const StartingPoints& starts, const StartingPoint& start,
                        const LoadFailure& failure);
Finding mismatch_finding(const std::string& package, const Mismatch& mismatch);

}  // namespace rocmprobe
