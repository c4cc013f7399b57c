// find_package(ROCmProbe)
#pragma once

#include "survey/survey.hpp"

namespace rocmprobe {

struct PackageResult {
  Survey survey;  // of everything
  Strings found;  // the components
  Findings findings;
};

// The versions, as far as <rocmprobe/config.h> tells them.
std::string header_versions(const Survey& survey);

// `enclosing_header` is header_versions() for an enclosing project's ROCmProbe::config, or empty.
PackageResult run_find_package(Options options, const Strings& required, const std::string& enclosing_header);

// Whether this error only says that the machine has no ROCm, or no GPU.
bool is_absence(const Finding& finding);

}  // namespace rocmprobe
