#include "apps/rocmprobe/commands.hpp"
#include "audit/standalone/readers.hpp"
#include "host/clock.hpp"
#include "host/console.hpp"
#include "report/audit_text.hpp"
#include "report/standalone/json.hpp"

namespace rocmprobe {
namespace {

// One line on a terminal, which appears only once the audit has taken a while, and is wiped at the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_) print(Stream::err, wipe);
  }

  void advance(const std::string& file, std::size_t bytes) {
    constexpr std::size_t longest = 50;
    bytes_ += bytes;
    if (Clock::now() < next_) return;
    next_ = seconds_from_now(0.1);
    shown_ = true;
    print(Stream::err, wipe + ("auditing, " + std::to_string(bytes_ / 1'000'000) + " MB read: ") +
                           printable(file.size() > longest ? "..." + file.substr(file.size() - longest) : file));
  }

 private:
  static constexpr const char* wipe = "\r\x1b[K";
  Clock::time_point next_ = seconds_from_now(0.5);
  std::uint64_t bytes_ = 0;
  bool shown_ = false;
};

}  // namespace

Answer run_audit_command(Survey& survey, const Invocation& invocation) {
  const std::string format = chosen_format(invocation, {"text", "json"});
  const AuditQuery& query = invocation.audit;
  if (query.paths.empty())
    refuse(malformed(Code::usage, "`audit` needs a file or a folder", "as in `rocmprobe audit libkernels.so`"));
  if (query.allow_partial && !query.expect)
    refuse(malformed(Code::usage, "--allow-partial needs --expect", "say what to expect"));
  if (!query.allowed_kernels.empty() && !query.kernels)
    refuse(malformed(Code::usage, "--allow-kernel needs --kernels", "add --kernels"));

  ProgressLine progress;
  ScanOptions options{linked_readers(), false, {}};
  if (is_terminal(Stream::err) && setting(survey.machine(), "TERM") != "dumb") {
    options.progress = [&progress](const std::string& file, std::size_t bytes) { progress.advance(file, bytes); };
  }
  Audit audit = run_audit(survey, query, options);
  apply_strict(audit.findings, survey.options().strict);
  if (format == "json") return {render_audit_json(audit), audit.findings, true};
  return {render_audit_text(audit, wants_colour(Stream::out)), audit.findings};
}

}  // namespace rocmprobe
