// What rocmprobe_verify() does around its audit.
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

// The note that `name` is not audited, if ROCMPROBE_VERIFY is off.
std::optional<Finding> why_not_audited(const Options& options, const std::string& name);

// An error if the install in these places no longer states the versions that it did while configuring.
Findings check_for_upgrade(const Options& options, const Strings& places, const std::string& configured);

// Renames the file if the findings hold an error, and returns them with the note that says so.
Findings reject_on_error(const std::string& file, Findings findings);

}  // namespace rocmprobe
