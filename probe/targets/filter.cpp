#include "targets/filter.hpp"

#include <algorithm>

namespace rocmprobe {

TargetIds filter_targets(const TargetIds& targets, const TargetFilter& filter, Findings& findings) {
  TargetIds kept;
  for (const TargetId& target : targets) {
    const auto is_target = [&target](const TargetId& id) {
      return id.processor == target.processor && features_agree(id, target);
    };
    if (!filter.archs.empty() && std::none_of(filter.archs.begin(), filter.archs.end(), is_target)) {
      const auto is_served = [&target](const TargetId& id) {
        return is_generic(target.processor) && can_load(target, id);
      };
      if (std::any_of(filter.archs.begin(), filter.archs.end(), is_served)) {
        findings.push_back(warning(Code::target_dropped,
                                   to_string(target) + " is left out, though it serves a GPU in ARCHS",
                                   "add it to ARCHS if the code suits all of its members"));
      }
      continue;
    }

    const Arch* arch = find_arch(target.processor);
    const unsigned wave = arch != nullptr ? arch->wave : 0;
    const Fp8 fp8 = fp8_of(target.processor);
    const bool wave_suits = filter.wave == 0 || wave == filter.wave;
    const bool fp8_suits =
        filter.encodings.empty() || std::count(filter.encodings.begin(), filter.encodings.end(), fp8) > 0;
    if (wave_suits && fp8_suits) {
      kept.push_back(target);
    } else if ((wave_suits || wave == 0) && (fp8_suits || fp8 == Fp8::unknown)) {
      findings.push_back(warning(
          Code::target_dropped,
          to_string(target) + " is left out, since its " + (fp8_suits ? "wave size" : "fp8 encoding") + " is unknown",
          "add it to the result yourself if it suits, or use a newer rocmprobe"));
    }
  }
  return kept;
}

}  // namespace rocmprobe
