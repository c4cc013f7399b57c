// check --lib: a library is installed, and has a version.
#pragma once

#include "core/version_spec.hpp"
#include "machine/install/libraries.hpp"
#include "requirements/requirement.hpp"

namespace rocmprobe {

struct LibraryRequirement {
  std::string name;
  std::string spec_text;  // empty if any version will do
  VersionSpec spec;
};

// As in rocblas, or rocblas>=4.4,<6.
LibraryRequirement parse_library_requirement(const GivenText& given);

Requirement require_library(LibrarySearch& search, const LibraryRequirement& wanted);

}  // namespace rocmprobe
