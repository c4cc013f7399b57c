#include "coverage/audit/load_findings.hpp"

#include <algorithm>

#include "core/releases.hpp"

namespace rocmprobe {
namespace {

std::string load_fix(const LoadGap& gap) {
  const LoadRule rule = gap.loading.rule;
  const auto first = first_hip_for(rule);
  const bool needs_newer = first && gap.runtime.hip && *gap.runtime.hip < *first && rule != LoadRule::spirv;
  if (!needs_newer) return how_to_avoid(rule);
  return "use " + describe(Component::hip, *first, 2) + " or newer (" +
         describe(Component::rocm, first_rocm_with(*first), 2) + "), or " + how_to_avoid(rule);
}

}  // namespace

std::string load_gap_in_words(const LoadGap& gap) {
  const auto& version = gap.runtime.hip;
  const std::string hip = version ? describe(Component::hip, *version, version->patch == 0 ? 2 : 3) : "HIP";
  const LoadRule rule = gap.loading.rule;
  const std::string holds = (rule == LoadRule::kpack ? "keeps its code in " : "holds ") + describe(rule);
  if (rule == LoadRule::beside_gap)
    return holds + ", at which " + hip + (gap.loading.truth == Truth::no ? " aborts" : " may crash");
  if (gap.loading.truth == Truth::no) return holds + ", which " + hip + " does not load";
  if (rule == LoadRule::spirv) return holds + " in place of GPU code, which " + hip + " may or may not compile";
  return holds + ", and it is not known whether " + hip + " loads that";
}

Findings load_findings(const UnitVerdict& verdict) {
  Findings findings;
  for (const LoadGap& gap : verdict.load_gaps) {
    const std::string cause = load_gap_in_words(gap);
    auto same = std::find_if(findings.begin(), findings.end(),
                             [&cause](const Finding& finding) { return finding.cause == cause; });
    if (same == findings.end()) {
      const std::string message = describe(verdict.unit) + " " + cause;
      const Finding finding = gap.loading.truth == Truth::no
                                  ? unmet(Code::format_not_loaded, message, load_fix(gap), gap.runtime.source)
                                  : undecided(Code::load_undecided, message, load_fix(gap), gap.runtime.source);
      same = findings.insert(same, about_file(finding, verdict.unit.name, {}, cause));
    }
    if (gap.gpu) same->archs.push_back(to_string(*gap.gpu));
  }
  return findings;
}

}  // namespace rocmprobe
