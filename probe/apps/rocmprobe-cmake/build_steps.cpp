#include "apps/rocmprobe-cmake/build_steps.hpp"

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

// Where a skipped audit leaves its arguments. A build tree of release 1.0 names no folder.
std::optional<std::string> pending_path(const Call& call, const std::string& file) {
  const auto folder = argument(call, "folder");
  if (!folder) return std::nullopt;
  return join_path(*folder, to_hex(std::hash<std::string>{}(file)) + ".pending");
}

Findings audit_linked_file(const Call& call, const std::string& file) {
  const Options options = options_of(call);
  const auto pending = pending_path(call, file);
  if (const auto skipped = why_not_audited(options, file)) {
    Strings lines;
    for (const auto& [name, value] : call.arguments) lines.push_back(encode_argument(name, value));
    if (pending) write_or_refuse(*pending, join(lines, "\n"));
    return {*skipped};
  }
  if (pending) remove_file(*pending);

  const AuditRules rules{has_argument(call, "ALLOW_PARTIAL"), has_argument(call, "KERNELS"),
                         list_argument(call, "ALLOW_KERNELS")};
  const Audit audit = run_audit(options, {{file}, GivenText{"EXPECT", text_argument(call, "EXPECT")}, rules});
  const std::string name = "rocmprobe: " + printable(file);
  if (has_argument(call, "IF_ANY") && is_host_only(audit)) {
    print(Stream::out, name + " holds no GPU code\n");
    return {};
  }
  print(Stream::out, exit_status(audit.findings) != Exit::yes
                         ? render_audit_text(audit, false, false)
                         : name + " holds " + in_words(to_strings(audit.expectation.targets)) + "\n");
  return audit.findings;
}

Findings audit_step(const Call& call) {
  const std::string file = text_argument(call, "file");
  return reject_on_error(file, findings_or_failure([&] { return audit_linked_file(call, file); }));
}

// A newer stamp makes the build link the verified files again, and so audit them. That is better than auditing them
// here, since their sources may have been fixed since.
Findings resume_audits(const std::string& folder) {
  const std::string stamp = join_path(folder, "relink.stamp");
  Findings findings;
  bool must_relink = !exists({}, stamp);
  for (const std::string& path : find_paths({}, folder, "*.pending")) {
    const Call skipped = parse_call({"audit", "@" + path});
    if (why_not_audited(options_of(skipped), {})) continue;
    remove_file(path);
    if (!has_argument(skipped, "ignores_stamp")) {
      must_relink = true;
    } else if (exists({}, text_argument(skipped, "file"))) {
      append(findings, audit_step(skipped));
    }
  }
  if (must_relink) write_or_refuse(stamp, "Verified files are linked again when this is newer.\n");
  return findings;
}

Findings preflight_step(const Call& call) {
  const Options options = options_of(call);
  if (!why_not_audited(options, {}) && has_argument(call, "places")) {
    Findings errors = check_for_upgrade(options, paths_argument(call, "places"), text_argument(call, "versions"));
    if (!errors.empty()) return errors;
  }
  return resume_audits(text_argument(call, "folder"));
}

}  // namespace

Findings build_step(const Call& call) {
  return call.command == "audit" ? audit_step(call) : findings_or_failure([&] { return preflight_step(call); });
}

}  // namespace rocmprobe
