// What the helper does during the build, for rocmprobe_verify(). It writes to the build's log.
#include "apps/rocmprobe-cmake/commands.hpp"
#include "commands/audit.hpp"
#include "commands/verify.hpp"
#include "host/console.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "report/audit_text.hpp"

namespace rocmprobe {
namespace {

void write_or_refuse(const std::string& path, std::string_view text) {
  if (const std::error_code error = write_file(path, text)) {
    refuse(undecided(Code::system_error, path + " cannot be written: " + error.message(), "configure again"));
  }
}

struct AuditRequest {
  std::string file;
  std::string folder;  // in which a skipped audit leaves its call
  GivenText expected;
  AuditRules rules;
  bool passes_host_only;
  bool ignores_stamp;  // the build will not link the file again
};

AuditRequest audit_request(Call& call) {
  return {call.text("file"),
          call.text("folder"),
          {"EXPECT", call.text("EXPECT")},
          {call.flag("ALLOW_PARTIAL"), call.flag("KERNELS"), call.list("ALLOW_KERNELS")},
          call.flag("IF_ANY"),
          call.flag("ignores_stamp")};
}

Findings audit_linked_file(const AuditRequest& request, Call& call) {
  const Options options = call.finish().options;
  const std::string pending = join_path(request.folder, to_hex(std::hash<std::string>{}(request.file)) + ".pending");
  if (const auto skipped = why_not_audited(options, request.file)) {
    write_or_refuse(pending, call.encoded());
    return {*skipped};
  }
  remove_file(pending);

  const Audit audit = run_audit(options, {{request.file}, request.expected, request.rules});
  const std::string name = "rocmprobe: " + printable(request.file);
  if (request.passes_host_only && is_host_only(audit)) {
    print(Stream::out, name + " holds no GPU code\n");
    return {};
  }
  print(Stream::out, exit_status(audit.findings) != Exit::yes
                         ? render_audit_text(audit, false, false)
                         : name + " holds " + in_words(to_strings(audit.question.targets)) + "\n");
  return audit.findings;
}

// A newer stamp makes the build link the verified files again, and so audit them. That is better than auditing them
// here, since their sources may have been fixed since.
Findings resume_audits(const std::string& folder) {
  const std::string stamp = join_path(folder, "relink.stamp");
  Findings findings;
  bool must_relink = !look_at({}, stamp).or_refuse();
  for (const std::string& name : list_folder({}, folder, "*.pending").or_refuse().value_or(Strings{})) {
    const std::string path = join_path(folder, name);
    Call skipped({"audit", "@" + path});
    Call again = skipped;
    const AuditRequest request = audit_request(skipped);
    if (why_not_audited(skipped.finish().options, {})) continue;
    remove_file(path);
    if (!request.ignores_stamp) {
      must_relink = true;
    } else if (look_at({}, request.file).or_refuse()) {
      append(findings, audit_step(again));
    }
  }
  if (must_relink) write_or_refuse(stamp, "Verified files are linked again when this is newer.\n");
  return findings;
}

}  // namespace

Findings audit_step(Call& call) {
  const AuditRequest request = audit_request(call);
  return reject_on_error(request.file, findings_or_failure([&] { return audit_linked_file(request, call); }));
}

Findings preflight_step(Call& call) {
  const std::string folder = call.text("folder");
  const auto [options, places, versions] = call.finish();
  if (!why_not_audited(options, {}) && !places.empty()) {
    if (Findings errors = check_for_upgrade(options, places, versions); !errors.empty()) return errors;
  }
  return resume_audits(folder);
}

}  // namespace rocmprobe
