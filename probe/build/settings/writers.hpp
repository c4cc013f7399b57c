// Who wrote a cache entry, and what becomes of it when the configure ends. Nothing here reads a file.
#pragma once

#include "build/settings/history.hpp"

namespace rocmprobe {

// One setting, as CMake has it at the time of a call.
struct Observed {
  std::string name;
  std::optional<CacheEntry> entry{};
  MaybeText variable{};         // a normal one
  std::string environment{};    // without what rocmprobe and CMake have put there
  MaybeText history{};          // encoded
  MaybeText remembered{};       // of the environment, as it is stored
  bool was_as_given = false;    // the project had not changed what is remembered
  bool is_new = false;          // this configure has not observed it before
  bool is_in_cache_too = true;  // otherwise only the environment matters, and it has no history
  bool precedes_guess = false;  // the entry was there before CMake or hip-config could guess it
  MaybeText cached_under_gate{};
};

// What is the same for every setting.
struct Circumstances {
  CMakeRun run{};
  ProjectText text{};
  bool has_language = false;  // enable_language(HIP) has run in this build tree
  bool has_hip_package = false;
};

// Who gave the cache what this configure began with. Call it once, for a new observation.
History begin_history(const Observed& observed, const Circumstances& around);
// Takes note of what has been written since the entry was last looked at.
void update_history(History& history, const Observed& observed, const Circumstances& around);

// The entry, as it would be here in a new build tree. Each call is one read.
MaybeText read_entry(History& history, const Observed& observed);

// Whether it names architectures. A gated configure leaves in such an entry only what its history has as `kept`. So the
// next one begins as in a new build tree, and a list that the project has changed takes effect.
bool is_arch_entry(const std::string& name);

// For a stale entry, which the code ahead of rocmprobe has already met.
struct Repair {
  MaybeWritten entry;      // what it should hold now
  bool is_unsure = false;  // that code may have acted on it, so only another configure is sure to be right
};
Repair repair_of(const History& history, const std::string& name, const ProjectText& text);

}  // namespace rocmprobe
