// Results for a CI job's summary, in GitHub's Markdown.
#pragma once

#include "commands/runs.hpp"
#include "coverage/audit/audit.hpp"
#include "report/findings_markdown.hpp"
#include "requirements/requirement.hpp"

namespace rocmprobe {

std::string render_audit_markdown(const Audit& audit, const Findings& findings, bool with_sizes);
std::string render_runs_markdown(const RunsResult& result, const Findings& findings);
std::string render_check_markdown(const Requirements& requirements, const Findings& findings);

}  // namespace rocmprobe
