// Settings from the environment. The build tool runs CMake again without it, so the cache remembers them.
#pragma once

#include "build/settings/reading.hpp"

namespace rocmprobe {

// A setting, while one snapshot is read.
struct Tracked {
  Observed observed;
  History history;
};

// Updates each setting and its entries, for those that are new. What is given now, under any of a setting's names,
// replaces all that is only remembered. `prefix` begins the names of the entries.
void remember_environment(std::vector<Tracked>& all, const Snapshot& snapshot, const std::string& prefix,
                          SettingsReading& reading);

// The variable, or else what is remembered of it.
std::string environment_of(const Observed& observed);

}  // namespace rocmprobe
