// What is known of a cache entry's past. The cache keeps what a project, a dependency or CMake writes in one configure,
// and without this the next one would take it for the user's.
#pragma once

#include "build/settings/cmake_run.hpp"

namespace rocmprobe {

// The help of the empty entries that a gate holds while the configure lasts. cmake/detail/cache_entries.cmake has it
// too.
inline constexpr std::string_view placeholder_help = "The GPU architectures to build; empty for the project's choice";

// What a list, or the cache, would alter. cmake/detail/call.cmake decodes just these.
inline constexpr std::string_view unsafe_in_cache = ";[]\\$' \t\r\n";

enum class Writer {
  user,
  unknown,  // it was there before its history began, and counts as the user's until the project replaces it
  project,  // or a dependency, or the toolchain file
  cmake,    // a guess by enable_language(HIP)
  hip_config
};

struct Written {
  std::string value;
  std::string help{};
  Writer writer = Writer::project;
};
using MaybeWritten = std::optional<Written>;
using MaybeText = std::optional<std::string>;

inline MaybeText value_of(const MaybeWritten& entry) { return entry ? MaybeText(entry->value) : std::nullopt; }
inline bool is_by(const MaybeWritten& entry, Writer writer) { return entry && entry->writer == writer; }
inline bool is_users(const MaybeWritten& entry) { return is_by(entry, Writer::user) || is_by(entry, Writer::unknown); }
inline bool is_guess(const MaybeWritten& entry) {
  return is_by(entry, Writer::cmake) || is_by(entry, Writer::hip_config);
}

// What one call of a function took the setting to be.
struct SettingRead {
  MaybeText entry;
  MaybeText variable;  // a normal one
};

struct History {
  MaybeWritten last{};  // the entry, when it was last looked at
  MaybeWritten kept{};  // what the next configure is to begin with
  std::vector<SettingRead> reads{};

  // The rest concerns one configure, and is stored only if that fails.
  bool is_open = false;
  bool is_gated = false;      // a gate has read it
  bool is_given = false;      // anew, in the cache or the environment
  bool was_stale = false;     // the project may have met an entry that should not have been there
  bool is_unsure = false;     // and may have acted on it
  MaybeText at_start{};       // before any of the project ran
  MaybeText when_found{};     // at the first find_package(ROCmProbe)
  std::string environment{};  // the user's
  std::size_t position = 0;   // in `reads`
};

// As the value of a cache entry.
std::string encode_history(const History& history);
History decode_history(const std::string& text);

// The same from what releases 1.0 and 1.1 stored. Nothing if they have left no word of this entry.
std::optional<History> migrate_history(const CacheEntries& saved, const std::string& name);
bool is_entry_of_old_history(std::string_view name);

}  // namespace rocmprobe
