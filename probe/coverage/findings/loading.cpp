#include "core/releases.hpp"
#include "coverage/findings/by_cause.hpp"
#include "coverage/findings/lacks.hpp"

namespace rocmprobe {
namespace {

std::string load_fix(const LoadGap& gap) {
  const LoadRule rule = gap.loading.rule;
  const auto first = gap.runtime.hip ? hip_that_mends(rule, *gap.runtime.hip) : std::nullopt;
  if (!first) return how_to_avoid(rule);
  return "use " + describe(Component::hip, *first, 2) + " or newer (" +
         describe(Component::rocm, first_rocm_with(*first), 2) + "), or " + how_to_avoid(rule);
}

struct SharedLoadGap {
  LoadGap gap;
  Strings gpus;
};

SharedLoadGap& shared_with(std::vector<SharedLoadGap>& all, const LoadGap& gap) {
  const auto is_alike = [&gap](const SharedLoadGap& other) {
    return other.gap.loading.rule == gap.loading.rule && other.gap.loading.truth == gap.loading.truth &&
           other.gap.runtime.hip == gap.runtime.hip;
  };
  return find_or_add(all, is_alike, {gap, {}});
}

}  // namespace

Findings load_findings(const UnitFits& fits, Standard standard) {
  std::vector<SharedLoadGap> gaps;
  for (const Fit& fit : fits.fits) {
    const Loading loading = verdict_of(fit, standard).loading;
    if (loading.truth != Truth::yes) shared_with(gaps, {loading, fit.runtime}).gpus.push_back(to_string(fit.gpu));
  }
  for (const LoadGap& gap : fits.for_hip) shared_with(gaps, gap);

  Findings findings;
  for (const auto& [gap, gpus] : gaps) {
    const std::string cause = load_gap_in_words(gap);
    const std::string message = describe(fits.unit) + " " + cause;
    const Finding finding = gap.loading.truth == Truth::no
                                ? unmet(Code::format_not_loaded, message, load_fix(gap), gap.runtime.source)
                                : undecided(Code::load_undecided, message, load_fix(gap), gap.runtime.source);
    findings.push_back(about_file(finding, fits.unit.name, gpus, cause));
  }
  return findings;
}

}  // namespace rocmprobe
