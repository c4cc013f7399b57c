// find_package(ROCmProbe)
#pragma once

#include "commands/libs.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

struct PackageResult {
  Survey survey;  // of everything
  Strings found;  // the components
  Findings findings;
  std::vector<LibraryReport> libraries{};  // one for each that was named, by the name that it was given
};

struct PackageQuery {
  Strings required;
  Strings libraries;                     // the components that are none of the package's own
  DescribeLibraries describe = nullptr;  // must be set with those
  std::string enclosing_header{};        // header_versions() for an enclosing project's ROCmProbe::config, or empty
};

// The versions, as far as <rocmprobe/config.h> tells them.
std::string header_versions(const Survey& survey);

PackageResult run_find_package(Options options, const PackageQuery& query);

// Whether this error only says that the machine has no ROCm, or no GPU.
bool is_absence(const Finding& finding);

}  // namespace rocmprobe
