#include "host/process.hpp"

#include "core/decode.hpp"

namespace rocmprobe {

std::string last_error_line(const Outcome& outcome) {
  const Strings lines = words(plain_text(outcome.err.substr(0, 4096)), "\n");
  return lines.empty() ? "" : lines.back();
}

Outcome run_job(const Job& job, double timeout_seconds) { return std::move(run_jobs({job}, timeout_seconds)[0]); }

Outcome run_job_once(const Job& job, double timeout_seconds, RunLog* log) {
  if (log == nullptr) return run_job(job, timeout_seconds);
  for (const LoggedRun& run : *log) {
    if (run.command == job.command) return run.outcome;
  }
  return log->emplace_back(LoggedRun{job.command, run_job(job, timeout_seconds)}).outcome;
}

}  // namespace rocmprobe
