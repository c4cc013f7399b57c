#include "coverage/findings/rebuild_advice.hpp"

#include "core/arch.hpp"

namespace rocmprobe {
namespace {

// Whether its features can stand in a list with the others.
bool can_keep_features(const TargetId& id, const Arch& arch, const TargetIds& held) {
  const Features& has = arch.features;
  if (has.vary || (id.xnack != FeatureState::any && !has.xnack) || (id.sramecc != FeatureState::any && !has.sramecc))
    return false;
  return all_of(
      held, [&id](const TargetId& other) { return other.processor != id.processor || name_same_features(id, other); });
}

}  // namespace

std::string rebuild_advice(const TargetIds& held, const TargetIds& lacking, const Strings& chosen) {
  if (!chosen.empty() && all_of(lacking, [&chosen](const TargetId& id) { return is_member(chosen, to_string(id)); })) {
    return "rocmprobe_targets() chose " + in_words(to_strings(lacking)) +
           ", so look for what overrides it: a HIP_ARCHITECTURES property or an --offload-arch flag, on this target or "
           "on what is linked into it, or an object that was built elsewhere; if the gap is intended, change the "
           "project to give rocmprobe_verify() EXPECT";
  }
  // Plain code for a processor serves it whatever its features.
  const Strings plain = processors_of(lacking);
  TargetIds list;
  for (const std::string& processor : plain) list.push_back({processor});
  Strings left_out;
  for (const TargetId& id : held) {
    if (is_member(plain, id.processor)) continue;
    const Arch* arch = find_arch(id.processor);
    if (arch == nullptr || arch->removed.major != 0) {
      add_distinct(left_out, id.processor);
    } else {
      list.push_back(can_keep_features(id, *arch, held) ? id : TargetId{id.processor});
    }
  }
  return "rebuild with GPU_TARGETS='" + join(to_strings(in_table_order(list)), ";") +
         "', or give that list in the project's own variable, such as PYTORCH_ROCM_ARCH; if that has no effect, change "
         "the HIP_ARCHITECTURES property or the flag that overrides it" +
         (left_out.empty() ? "" : "; add " + in_words(left_out) + " if your ROCm can build that");
}

std::string rocm_build_advice(const Strings& lacking) {
  return "install a build of ROCm's libraries that has " + in_words(lacking) +
         ", or rebuild them with that in GPU_TARGETS";
}

}  // namespace rocmprobe
