// rocmprobe_targets() inside a CMake project, and the comparison at the end of its configure
#pragma once

#include "build/project/verdict.hpp"
#include "commands/targets.hpp"

namespace rocmprobe {

// A value in the cache that the user did not put there.
struct IgnoredSetting {
  std::string name;
  std::string value;
  std::string author;  // CMake, hip-config, or empty for whoever wrote it after the gate
};

struct GateSurroundings {
  std::vector<IgnoredSetting> ignored;
  std::string unread_toolchain_file;  // if the gate comes before project()
  std::string earlier_compiler;       // that an earlier gate chose, and that the build tree has kept
  std::string stranded_entry;  // that a failed configure left, where the project had set the variable and now has not
  std::string given_build_targets;  // -DGPU_BUILD_TARGETS
};

TargetsResult run_project_gate(const Options& options, const TargetQuery& query, const GateSurroundings& around);

// The note that `function` does nothing, where the project's platform is not AMD's.
std::optional<Finding> why_left_alone(const Options& options, const std::string& function);

ProjectVerdict run_project_check(const Options& options, const Project& project);

}  // namespace rocmprobe
