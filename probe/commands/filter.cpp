#include "commands/filter.hpp"

#include "build/targets/filter.hpp"
#include "build/targets/request.hpp"
#include "commands/policy.hpp"

namespace rocmprobe {

FilterResult run_filter(const Options& options, const FilterQuery& query) {
  if (query.targets.text.empty()) {
    refuse(
        malformed(Code::usage, "rocmprobe_filter: there are no targets to filter", "call rocmprobe_targets() first"));
  }
  TargetFilter filter;
  for (const std::string& name : query.encodings) {
    filter.encodings.push_back(parse_fp8(name, {Fp8::ocp, Fp8::fnuz, Fp8::none, Fp8::unknown}, "FP8"));
  }
  for (const std::string& name : query.matrix_kinds) filter.matrix_kinds.push_back(parse_matrix({"MATRIX", name}));
  if (const auto& wave = query.wave) {
    if (*wave != "32" && *wave != "64")
      refuse(malformed(Code::usage, "WAVE is " + in_quotes(*wave) + ", which is not a wave size", "give 32 or 64"));
    filter.wave = *wave == "32" ? 32 : 64;
  }
  const TargetList archs = query.archs ? parse_list_option(query.archs->text, query.archs->origin) : TargetList{};
  const Survey survey(options, has_native(archs) ? scope::devices : scope::nothing);
  Findings own;
  filter.archs = ids_of(resolve_native(survey, archs, own));

  const TargetIds targets = ids_of(parse_list_option(query.targets.text, query.targets.origin));
  FilterResult result{to_strings(filter_targets(targets, filter, own)), {}, {}};
  for (const std::string& target : to_strings(targets)) {
    if (!is_member(result.kept, target)) result.left_out.push_back(target);
  }
  if (result.kept.empty() && !query.narrowed.empty()) {
    own.push_back(unmet(Code::no_targets,
                        "rocmprobe_filter() leaves nothing for " + in_words(query.narrowed) +
                            ": its conditions rule out " + in_words(to_strings(targets)),
                        "add to GPU_TARGETS an architecture that meets them, as `rocmprobe archs` shows; or change the "
                        "project to filter once "
                        "without TARGETS, and to make the target only if something is left"));
  }
  result.findings = conclude(options, policy::own_only, survey.findings(), own);
  return result;
}

}  // namespace rocmprobe
