// rocmprobe_targets() inside a CMake project, and the comparison at the end of its configure
#pragma once

#include "build/project/verdict.hpp"
#include "build/settings/reading.hpp"
#include "commands/targets.hpp"

namespace rocmprobe {

struct GateSurroundings {
  GateSettings settings{};
  std::string unread_toolchain_file{};  // if the gate comes before project()
  std::string earlier_compiler{};       // that an earlier gate chose, and that the build tree has kept
  bool has_result = false;              // RESULT is given
  std::string cxx_compiler{};           // if that language is enabled
  std::string cxx_compiler_id{};
  std::string cxx_includes{};  // the implicit ones
  bool has_language = false;   // HIP is enabled
  std::string list_file{};     // that calls the gate
};

// Whether the C++ compiler will build the GPU code, as far as that can be told at the gate.
bool builds_gpu_code_as_cxx(const GateSurroundings& around);

// With RESULT, where there is no ROCm or nothing to build for, it keeps no target and has no error.
TargetsResult run_project_gate(const Options& options, TargetQuery query, const GateSurroundings& around);

// The note that `function` does nothing, where the project's platform is not AMD's.
std::optional<Finding> why_left_alone(const Options& options, const std::string& function);

ProjectVerdict run_project_check(const Options& options, const Project& project);

}  // namespace rocmprobe
