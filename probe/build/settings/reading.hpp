// The settings of a CMake build, for one call of a function: the same in every configure, until the user or the project
// changes one. Nothing here reads a file.
#pragma once

#include "build/settings/writers.hpp"
#include "build/targets/request.hpp"

namespace rocmprobe {

enum class Purpose {
  search,  // a function that looks for the install
  gate,
  look,   // only to learn who has written what
  close,  // the end of the configure
  // The watch has a history of its own, and changes no other entry.
  watch,
  close_watch
};

struct Snapshot {
  Purpose purpose = Purpose::search;
  std::vector<Observed> settings{};
  Circumstances around{};
  std::string own_setting{};     // the gate's SETTING
  MaybeText inherited{};         // the result of an enclosing gate
  Strings inherited_settings{};  // the SETTING of each enclosing gate
  bool is_top_directory = false;
  bool is_under_gate = false;
};

// A value in the cache that the user did not put there.
struct IgnoredSetting {
  std::string name;
  std::string value;
  Writer writer;
};

struct GateSettings {
  std::vector<UserSetting> used{};    // strongest first
  std::vector<UserSetting> hidden{};  // the user's, where the project has hidden or replaced them
  std::vector<IgnoredSetting> ignored{};
  std::string stale_entry{};  // that has kept a list from being set
  std::string given_build_targets{};
  std::string unsure_entry{};  // that may have, where no other configure can come before the build
};

struct CacheEdit {
  enum Kind { remove, internal, advanced, plain };
  Kind kind;
  CacheEntry entry;
};

struct SettingsReading {
  std::vector<CacheEdit> edits{};
  CacheEntries values{};  // of the CMake variables that choose an install
  Strings to_restore{};   // remembered variables that go back in the environment
  GateSettings gate{};
  std::string guess{};       // CMake's, in CMAKE_HIP_ARCHITECTURES
  bool must_repeat = false;  // the project may have met a stale entry, so the build must begin with another configure
};

SettingsReading read_settings(const Snapshot& snapshot);

}  // namespace rocmprobe
