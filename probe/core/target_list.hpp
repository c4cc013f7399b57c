// Lists of targets as people type them.
#pragma once

#include "core/target_id.hpp"

namespace rocmprobe {

inline constexpr std::string_view native_target = "native";
inline constexpr std::string_view all_targets = "all";
// The backslash is that of a `\;` which no shell or CMake has removed.
inline constexpr std::string_view list_separators = ";, \t\r\n\v\f\"'\\";

struct ListEntry {
  TargetId id;             // the processor is "native" until the devices are known
  bool droppable = false;  // optional, or a member of a family, of "native" or of "all"
  std::string origin;      // the option or setting that asked for it
};
using TargetList = std::vector<ListEntry>;

// Canonical, distinct and in order, with families expanded. `origin` is the option or setting, for messages.
// The result is empty for a text that names nothing, such as "" or "gfx000".
// `all` is what the entry "all" stands for; with none, that entry is refused.
TargetList parse_target_list(std::string_view text, const std::string& origin, const TargetIds& all = {});
// The same for an option, which must name something.
TargetList parse_list_option(std::string_view text, const std::string& option, const TargetIds& all = {});

bool has_native(const TargetList& list);
// Puts `devices` where the list says "native", and removes repeats.
TargetList expand_native(const TargetList& list, const Strings& devices);
TargetIds ids_of(const TargetList& list);

// Refuses IDs of one processor that cannot be built together, such as gfx90a and gfx90a:xnack+.
void refuse_conflicts(const TargetIds& ids, const std::string& origin);

// The list that a file is expected to hold. Refuses one that could not have been built.
TargetList parse_expected(const GivenText& given);

}  // namespace rocmprobe
