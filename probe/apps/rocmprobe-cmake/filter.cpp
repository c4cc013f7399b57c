// rocmprobe_filter()
#include "targets/filter.hpp"

#include "apps/rocmprobe-cmake/replies.hpp"
#include "targets/request.hpp"

namespace rocmprobe {

Reply reply_to_filter(Survey& survey, const Call& call) {
  Reply reply;
  TargetFilter filter;
  for (const std::string& name : list_argument(call, "FP8")) {
    filter.encodings.push_back(parse_fp8(name, {Fp8::ocp, Fp8::fnuz, Fp8::none, Fp8::unknown}, "FP8"));
  }
  if (const auto wave = argument(call, "WAVE")) {
    if (*wave != "32" && *wave != "64") refuse(malformed(Code::usage, "WAVE is " + in_quotes(*wave), "give 32 or 64"));
    filter.wave = *wave == "32" ? 32 : 64;
  }
  if (const auto archs = argument(call, "ARCHS")) {
    filter.archs = ids_of(resolve_native(survey, parse_list_option(*archs, "ARCHS"), reply.findings));
  }
  const TargetIds targets = ids_of(parse_list_option(argument(call, "targets").value_or(""), "ROCmProbe_TARGET_ARCHS"));
  const Strings kept = to_strings(filter_targets(targets, filter, reply.findings));
  Strings left_out;
  for (const std::string& target : to_strings(targets)) {
    if (!is_member(kept, target)) left_out.push_back(target);
  }
  reply.code = reply_variable("kept", join(kept, ";"));
  reply.summary =
      (kept.empty() ? "empty" : join(kept, ", ")) + (left_out.empty() ? "" : ", leaving out " + in_words(left_out));
  return reply;
}

}  // namespace rocmprobe
