#include "build/targets/filter.hpp"

namespace rocmprobe {
namespace {

struct Condition {
  const char* subject;
  bool holds;
  bool is_unknown;
};

template <class Kind>
bool is_allowed(const std::vector<Kind>& allowed, Kind kind) {
  return allowed.empty() || has_item(allowed, kind);
}

std::vector<Condition> conditions_for(const TargetId& target, const TargetFilter& filter) {
  const Arch* row = find_arch(target.processor);
  const Arch arch = row != nullptr ? *row : Arch{};
  return {{"fp8 encoding", is_allowed(filter.encodings, arch.fp8), arch.fp8 == Fp8::unknown},
          {"kind of matrix instructions", is_allowed(filter.matrix_kinds, arch.matrix), arch.matrix == Matrix::unknown},
          {"wave size", filter.wave == 0 || arch.wave == filter.wave, arch.wave == 0}};
}

}  // namespace

TargetIds filter_targets(const TargetIds& targets, const TargetFilter& filter, Findings& findings) {
  TargetIds kept;
  for (const TargetId& target : targets) {
    const auto is_target = [&target](const TargetId& id) {
      return id.processor == target.processor && features_agree(id, target);
    };
    if (!filter.archs.empty() && none_of(filter.archs, is_target)) {
      const auto is_served = [&target](const TargetId& id) {
        return is_generic(target.processor) && can_load(target, id);
      };
      if (any_of(filter.archs, is_served)) {
        findings.push_back(warning(Code::target_dropped,
                                   to_string(target) + " is left out, though it serves a GPU in ARCHS",
                                   "build for that GPU's own architecture; or change the project to add it to ARCHS, "
                                   "if the code suits all of its members"));
      }
      continue;
    }

    Strings unknown;
    bool may_suit = true;
    for (const Condition& condition : conditions_for(target, filter)) {
      if (condition.holds) continue;
      if (condition.is_unknown) unknown.emplace_back(condition.subject);
      may_suit = may_suit && condition.is_unknown;
    }
    if (!may_suit) continue;
    if (unknown.empty()) {
      kept.push_back(target);
    } else {
      findings.push_back(
          warning(Code::target_dropped, to_string(target) + " is left out, since its " + unknown[0] + " is unknown",
                  "use a newer rocmprobe, or build for an architecture that `rocmprobe archs` describes"));
    }
  }
  return kept;
}

}  // namespace rocmprobe
