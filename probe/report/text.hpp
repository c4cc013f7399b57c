// Results for people to read, and to paste into bug reports.
#pragma once

#include "commands/libs.hpp"
#include "commands/report.hpp"
#include "core/arch.hpp"
#include "requirements/requirement.hpp"

namespace rocmprobe {

std::string render_report_text(const Report& report, bool colour);
std::string render_check_text(const Requirements& requirements, bool colour);
std::string render_libs_text(const std::vector<LibraryReport>& libraries, bool colour);
std::string render_archs_text(const std::vector<const Arch*>& archs, bool colour);

}  // namespace rocmprobe
