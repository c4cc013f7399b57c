// Target IDs: a processor and the states of its features, as in gfx90a:sramecc-:xnack+.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

enum class FeatureState { any, off, on };

struct TargetId {
  std::string processor;
  FeatureState sramecc = FeatureState::any;
  FeatureState xnack = FeatureState::any;
};
using TargetIds = std::vector<TargetId>;

inline bool operator==(const TargetId& a, const TargetId& b) {
  return a.processor == b.processor && a.sramecc == b.sramecc && a.xnack == b.xnack;
}

inline bool names_feature(const TargetId& id) {
  return id.sramecc != FeatureState::any || id.xnack != FeatureState::any;
}

// Whether no feature is on in one and off in the other.
bool features_agree(const TargetId& a, const TargetId& b);

// Whether code built for `code` loads on `gpu`. A GPU that does not state xnack has it off, unless it is always on.
bool can_load(const TargetId& code, const TargetId& gpu);

bool any_loads_on(const TargetIds& code, const TargetId& gpu);
// Whether both name the same features, as two IDs of one processor must to be built together.
bool name_same_features(const TargetId& a, const TargetId& b);

// Whether this has the form of a processor's name; it need not be in the table.
bool is_processor_name(std::string_view name);

// An ID that a person wrote, in lower case. Refuses a bad one with a hint; `origin` says where it stood.
TargetId parse_target_id(std::string_view text, const std::string& origin);
// An ID that a runtime or a compiler wrote. These name features that the table denies, so only the name is checked.
std::optional<TargetId> read_target_id(std::string_view text);

inline bool has_target(const TargetIds& ids, const TargetId& id) { return has_item(ids, id); }

// Distinct. Processors that the table lacks come last.
TargetIds in_table_order(TargetIds ids);

// The canonical spelling, with features in alphabetical order.
std::string to_string(const TargetId& id);
Strings to_strings(const TargetIds& ids);
// The distinct processors, in order.
Strings processors_of(const TargetIds& ids);

}  // namespace rocmprobe
