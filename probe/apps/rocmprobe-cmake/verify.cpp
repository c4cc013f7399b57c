// rocmprobe_verify()
#include "apps/rocmprobe-cmake/replies.hpp"
#include "audit/audit.hpp"
#include "core/target_list.hpp"
#include "host/console.hpp"
#include "host/files.hpp"
#include "report/audit_text.hpp"

namespace rocmprobe {
namespace {

GivenText expected_list(const Call& call) { return {"EXPECT", argument(call, "EXPECT").value_or("")}; }

// ROCMPROBE_VERIFY is on unless it is turned off.
bool audits_are_off(const Machine& machine) {
  return !setting(machine, "ROCMPROBE_VERIFY").empty() && !switch_is_on(machine, "ROCMPROBE_VERIFY");
}

Finding skipped_note(const std::string& name) {
  return note(Code::audit_skipped, name + " is not audited, since ROCMPROBE_VERIFY is off",
              "set it to ON for a release");
}

}  // namespace

Reply reply_to_verify(Survey& survey, const Call& call) {
  const GivenText expected = expected_list(call);
  refuse_conflicts(ids_of(parse_list_option(expected.text, expected.origin)), expected.origin);
  const bool is_off = audits_are_off(survey.machine());
  Reply reply{reply_variable("skip", is_off ? "TRUE" : "FALSE"), {}, {}};
  if (is_off) reply.findings = {skipped_note(argument(call, "target").value_or(""))};
  return reply;
}

Findings verify_linked_file(Survey& survey, const Call& call) {
  const std::string file = argument(call, "file").value_or("");
  if (audits_are_off(survey.machine())) return {skipped_note(file)};
  const AuditQuery query{{file},
                         expected_list(call),
                         argument(call, "ALLOW_PARTIAL").has_value(),
                         argument(call, "KERNELS").has_value(),
                         list_argument(call, "ALLOW_KERNELS")};
  Audit audit = run_audit(survey, query, {{codecs_loaded_on_demand()}, false, {}});
  apply_strict(audit.findings, survey.options().strict);
  print(Stream::out,
        exit_status(audit.findings) != Exit::yes
            ? render_audit_text(audit, false)
            : "rocmprobe: " + printable(file) + " holds " + in_words(to_strings(audit.expectation.targets)) + "\n");
  return audit.findings;
}

void settle_linked_file(const Call& call, Findings& findings) {
  const std::string file = argument(call, "file").value_or("");
  const std::string rejected = file + ".rejected";
  remove_file(rejected);
  if (exit_status(findings) == Exit::yes) return;
  // Left in place, the file would count as up to date, and the next build or install would pass it.
  const bool is_kept = !rename_file(file, rejected);
  if (!is_kept) remove_file(file);
  findings.push_back(note(Code::file_rejected, is_kept ? "the file is now " + rejected : file + " is removed",
                          "mend what the errors name; -DROCMPROBE_VERIFY=OFF skips audits"));
}

}  // namespace rocmprobe
