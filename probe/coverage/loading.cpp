#include "coverage/loading.hpp"

#include <algorithm>

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

using LoadRules = std::vector<LoadRule>;

bool is_spirv(const CodeObject& object) { return object.id.processor == spirv_target; }

LoadRule nth_rule(LoadRule first, unsigned n) { return static_cast<LoadRule>(static_cast<unsigned>(first) + n); }

LoadRules rules_of(const Contents& contents, const Bundle& bundle, const CodeObject& object) {
  LoadRules rules;
  if (object.version > 0 && !is_spirv(object))
    rules.push_back(nth_rule(LoadRule::object_v3, std::clamp(object.version, 3U, 7U) - 3));
  if (bundle.compression > 0) rules.push_back(nth_rule(LoadRule::compressed_v1, bundle.compression - 1));
  if (is_generic(object.id.processor)) rules.push_back(LoadRule::generic);
  if (is_spirv(object)) rules.push_back(LoadRule::spirv);
  if (contents.kpack_reference) rules.push_back(LoadRule::kpack);
  return rules;
}

// SPIR-V counts only in a bundle that has nothing else.
LoadRules rules_of(const Contents& contents) {
  LoadRules all;
  if (contents.kpack_reference) all.push_back(LoadRule::kpack);
  for (const Bundle& bundle : contents.bundles) {
    const bool has_only_spirv = all_of(bundle.objects, is_spirv);
    for (const CodeObject& object : bundle.objects) {
      if (is_spirv(object) && !has_only_spirv) continue;
      for (const LoadRule rule : rules_of(contents, bundle, object)) {
        if (!has_item(all, rule)) all.push_back(rule);
      }
    }
  }
  return all;
}

Loading loading_of(const LoadRules& rules, const Runtime& runtime) {
  Loading worst;
  for (const LoadRule rule : rules) {
    if (rule == LoadRule::kpack && runtime.has_kpack_loader) continue;
    const Truth without_version = rule == LoadRule::spirv ? Truth::unknown : Truth::yes;
    worst = worse_of(worst, {runtime.hip ? hip_loads(rule, *runtime.hip) : without_version, rule});
  }
  return worst;
}

// Nothing if the bundle has no code for the GPU. The runtime takes SPIR-V last, and a generic target before that.
std::optional<Loading> loading_of(const Contents& contents, const Bundle& bundle, const TargetId& gpu,
                                  const Runtime& runtime) {
  const auto rank = [&gpu](const CodeObject& object) {
    return !can_load(object.id, gpu) ? (is_spirv(object) ? 1 : 0) : object.id.processor != gpu.processor ? 2 : 3;
  };
  const auto best = std::max_element(bundle.objects.begin(), bundle.objects.end(),
                                     [&rank](const CodeObject& a, const CodeObject& b) { return rank(a) < rank(b); });
  if (best == bundle.objects.end() || rank(*best) == 0) return std::nullopt;
  return loading_of(rules_of(contents, bundle, *best), runtime);
}

}  // namespace

Loading worse_of(const Loading& a, const Loading& b) {
  if (a.truth != b.truth) return a.truth < b.truth ? a : b;
  constexpr Version never{UINT32_MAX};
  return first_hip_for(a.rule).value_or(never) < first_hip_for(b.rule).value_or(never) ? b : a;
}

Loading loading_of(const Contents& contents, const std::optional<TargetId>& gpu, const Runtime& runtime) {
  if (!gpu) return loading_of(rules_of(contents), runtime);
  // Whether or not its archives are here.
  Loading worst = contents.kpack_reference ? loading_of({LoadRule::kpack}, runtime) : Loading{};
  for (const Bundle& bundle : contents.bundles)
    worst = worse_of(worst, loading_of(contents, bundle, *gpu, runtime).value_or(Loading{}));
  return worst;
}

bool has_spirv_in_place(const Contents& contents, const TargetId& gpu) {
  const auto serves = [&gpu](const CodeObject& object) { return is_spirv(object) || can_load(object.id, gpu); };
  return all_of(contents.bundles, [&serves](const Bundle& bundle) { return any_of(bundle.objects, serves); });
}

std::optional<Version> min_hip_of(const Contents& contents) {
  std::optional<Version> newest;
  for (const LoadRule rule : rules_of(contents)) {
    const auto first = first_hip_for(rule);
    if (!first) return std::nullopt;
    if (!newest || *newest < *first) newest = first;
  }
  return newest;
}

}  // namespace rocmprobe
