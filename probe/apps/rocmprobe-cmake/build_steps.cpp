// What the helper does during the build, for rocmprobe_verify(). It writes to the build's log.
//
// A file's audit is pending from before its link until an audit of it passes. For that long, the call that audits it
// is kept in a file, so a later step finds it however the build has ended.
#include "apps/common/say.hpp"
#include "apps/rocmprobe-cmake/commands.hpp"
#include "commands/audit.hpp"
#include "commands/verify.hpp"
#include "host/console.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "report/audit_text.hpp"

namespace rocmprobe {
namespace {

void refuse_if_unwritten(const std::string& path, std::error_code error) {
  if (error) refuse(undecided(Code::system_error, path + " cannot be written: " + error.message(), "configure again"));
}

void write_or_refuse(const std::string& path, std::string_view text) {
  refuse_if_unwritten(path, write_file(path, text));
}

struct AuditRequest {
  std::string file;
  std::string folder;  // of the pending audits
  GivenText expected;
  AuditRules rules;
  bool passes_host_only;
  bool is_before_link;
  bool is_never_relinked;  // a build that has begun will not notice that the file is gone
};

AuditRequest audit_request(Call& call) {
  AuditRules rules{call.flag("ALLOW_PARTIAL"), true, call.list("ALLOW_KERNELS")};
  rules.kernels_only_warn = !call.flag("KERNELS");
  rules.chosen = call.list("chosen");
  rules.is_being_built = true;
  return {call.text("file"),   call.text("folder"),      {"EXPECT", call.text("EXPECT")}, rules,
          call.flag("IF_ANY"), call.flag("before_link"), call.flag("never_relinked")};
}

std::string pending_path(const AuditRequest& request) {
  return join_path(request.folder, to_hex(std::hash<std::string>{}(request.file)) + ".pending");
}

void mark_pending(const AuditRequest& request, const Call& call) {
  const std::string path = pending_path(request);
  // Under its own name it is always whole.
  write_or_refuse(path + ".new", call.encoded());
  refuse_if_unwritten(path, rename_file(path + ".new", path));
}

Audit audit_of(const AuditRequest& request, const Options& options) {
  AuditQuery query{{request.file}, request.expected, request.rules};
  Audit audit = run_audit(options, query);
  if (!query.rules.kernels_only_warn || exit_status(audit.findings) != Exit::cannot_tell) return audit;
  // What could not be read may be only the names of the kernels, which nobody asked for.
  query.rules.kernels = false;
  return run_audit(options, query);
}

struct FileVerdict {
  Findings findings;
  std::string text{};  // for the log
};

FileVerdict judge_file(const AuditRequest& request, const Options& options) {
  const Audit audit = audit_of(request, options);
  const std::string name = "rocmprobe: " + printable(request.file);
  const bool is_excused = request.passes_host_only && is_host_only(audit);
  if (!is_excused && exit_status(audit.findings) != Exit::yes)
    return {audit.findings, render_audit_text(audit, false, false)};
  remove_file(pending_path(request));
  if (is_excused) return {{}, name + " holds no GPU code\n"};
  return {audit.findings, name + " holds " + in_words(to_strings(audit.question.targets)) + "\n"};
}

Findings audit_linked_file(const AuditRequest& request, const Options& options) {
  if (const auto skipped = why_not_audited(options, request.file)) return {*skipped};
  const FileVerdict verdict = judge_file(request, options);
  say(Stream::out, verdict.text);
  return verdict.findings;
}

// A file that crashes the audit must not stop every build before it can be linked again, so it gets one try.
FileVerdict judge_pending_file(const AuditRequest& request, const Options& options, bool is_relinked) {
  const std::string tried = pending_path(request) + ".tried";
  FileVerdict verdict;
  verdict.findings = findings_or_failure([&] {
    if (is_relinked && look_at({}, tried).or_refuse()) refuse(unexpected_failure("the last audit did not end"));
    if (is_relinked) write_or_refuse(tried, "");
    return (verdict = judge_file(request, options)).findings;
  });
  remove_file(tried);
  return verdict;
}

// Audits the files whose audits are pending, and sets aside those that fail. That is no error where the build goes on
// to link the file again: the linker may have been stopped halfway, or the sources fixed since.
Findings resume_audits(const std::string& folder, bool is_install) {
  Findings findings;
  for (const std::string& name : list_folder({}, folder, "*.pending").or_refuse().value_or(Strings{})) {
    const std::string path = join_path(folder, name);
    Call call({"audit", "@" + path});
    const AuditRequest request = audit_request(call);
    if (!look_at({}, request.file).or_refuse()) {
      remove_file(path);
      continue;
    }
    const Options options = call.finish().options;
    // Audits were off in that configure. The next one has changed the link's steps, so the build repeats the link.
    if (!is_install && why_not_audited(options, {})) continue;

    const bool is_relinked = !is_install && !request.is_never_relinked;
    const FileVerdict verdict = judge_pending_file(request, options, is_relinked);
    const Findings own = reject_on_error(request.file, verdict.findings);
    if (exit_status(own) != Exit::yes && is_relinked) {
      // Make looks for a file only when its turn comes. Ninja has looked already, and links again for a newer stamp.
      write_or_refuse(join_path(folder, "relink.stamp"), "Verified files are linked again when this is newer.\n");
    } else {
      say(Stream::out, verdict.text);
      append(findings, own);
    }
  }
  return findings;
}

}  // namespace

Findings audit_step(Call& call) {
  const AuditRequest request = audit_request(call);
  if (request.is_before_link) {
    call.finish();
    mark_pending(request, call);
    return {};
  }
  return reject_on_error(request.file,
                         findings_or_failure([&] { return audit_linked_file(request, call.finish().options); }));
}

Findings preflight_step(Call& call) {
  const std::string folder = call.text("folder");
  const bool is_install = call.flag("before_install");
  const auto [options, places, versions] = call.finish();
  if (why_not_audited(options, {})) return {};
  if (!places.empty()) {
    if (Findings errors = check_for_upgrade(options, places, versions); !errors.empty()) return errors;
  }
  return resume_audits(folder, is_install);
}

}  // namespace rocmprobe
