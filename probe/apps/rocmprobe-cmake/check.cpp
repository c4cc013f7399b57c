// rocmprobe_check()
#include "requirements/check.hpp"

#include "apps/rocmprobe-cmake/replies.hpp"

namespace rocmprobe {

Reply reply_to_check(Survey& survey, const Call& call) {
  CheckQuery query;
  for (const std::string& spec : list_argument(call, "ROCM")) query.rocm.push_back({"ROCM", spec});
  for (const std::string& spec : list_argument(call, "HIP")) query.hip.push_back({"HIP", spec});
  if (const auto archs = keyword_list(call, "DEVICE")) query.devices.push_back(*archs);
  if (const auto fp8 = keyword_list(call, "FP8")) query.fp8.push_back(*fp8);
  const Check check = run_check(survey, query);

  // find_package has said the rest, but said what concerns the devices only as status lines.
  Findings about_devices;
  for (const Finding& finding : without_notes(survey.findings())) {
    if (check.needs_devices && is_about_devices(finding.code)) about_devices.push_back(finding);
  }
  Reply reply{{}, with_errors(about_devices, check), {}};
  reply.code = reply_variable("holds", exit_status(reply.findings) == Exit::yes ? "TRUE" : "FALSE");
  for (Finding& finding : reply.findings) {
    if (finding.exit == Exit::no && argument(call, "RESULT")) finding = at_level(finding, Level::note);
  }
  return reply;
}

}  // namespace rocmprobe
