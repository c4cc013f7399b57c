// Comparing what each target is compiled for with the gate that covers it.
#pragma once

#include "build/project/compiles.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

// What the modules are to do to a target, so that it builds the gate's architectures.
struct TargetChange {
  std::string target;
  Strings flags;  // for hipcc, where nothing names an architecture
  bool for_cxx = false;
  Strings scripts;  // those of FindHIP that are to get the flags
};

struct ProjectVerdict {
  std::vector<TargetChange> changes;
  Findings findings;
  Strings files_read{};  // of flags, so a change to one calls for another configure
};

// The survey must have the install.
ProjectVerdict judge_project(const Survey& survey, const Project& project);

}  // namespace rocmprobe
