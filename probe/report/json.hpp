// Results as JSON, schema 1. docs/reference/json.md describes it, and adapters/json.cpp writes it.
#pragma once

#include "commands/libs.hpp"
#include "commands/report.hpp"
#include "commands/runs.hpp"
#include "core/arch.hpp"
#include "coverage/audit/audit.hpp"
#include "machine/value.hpp"
#include "requirements/requirement.hpp"

namespace rocmprobe {

std::string render_report_json(const Report& report);
std::string render_values_json(const Values& values, const Findings& findings);
std::string render_check_json(const Requirements& requirements, const Findings& findings);
std::string render_audit_json(const Audit& audit, bool with_sizes);
std::string render_runs_json(const RunsResult& result);
std::string render_libs_json(const LibsResult& result);
std::string render_archs_json(const std::vector<const Arch*>& archs);
// Private, for the Python module: one line with the findings, each also as the `text` that a terminal would show.
std::string render_findings_line(const Findings& findings);

}  // namespace rocmprobe
