// Which targets are asked for, and by whom. docs/reference/targets.md gives the order.
#pragma once

#include "build/targets/obstacle.hpp"
#include "core/target_list.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

// The user's settings, strongest first.
inline constexpr const char* user_setting_names[] = {"CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS",
                                                     "PYTORCH_ROCM_ARCH"};

struct UserSetting {
  std::string name;
  std::string value;
  std::string label;  // how messages call it
};

// One answer for each target. Reading libraries takes the audit, which a vendored helper links only when it must.
// With `only_warn`, a lack is no obstacle. Each library_lacks_gpu finding must have its target in `archs`.
using AskLibraries = std::vector<MaybeObstacle> (*)(const Survey& survey, const Strings& names,
                                                    const TargetIds& targets, bool only_warn, Findings& findings);

struct TargetQuery {
  std::optional<GivenText> list;
  std::optional<GivenText> defaults;
  std::optional<GivenText> optional;
  std::optional<GivenText> supported;
  std::optional<GivenText> floors;
  std::optional<GivenText> needs;
  std::optional<GivenText> allow_drop;
  std::string setting;                       // the project's own variable for the user's list, if it has one
  AskLibraries ask_libraries = nullptr;      // must be set with `needs`
  std::vector<UserSetting> cmake_settings;   // they come before the environment's
  std::vector<UserSetting> hidden_settings;  // the user's, where the project has hidden or replaced them
  std::optional<UserSetting> inherited;      // an enclosing project's result, named for its source
  std::string cxx_compiler;                  // also asked, if it is given
  bool compile = false;
  bool drop_unsupported = false;
};

struct Request {
  std::string source;  // TARGET_SOURCE
  TargetList targets;
  Findings findings;
  bool is_from_user = false;
};

// The variable that a fix tells the user to set.
inline std::string setting_to_advise(const TargetQuery& query) {
  return query.setting.empty() ? "GPU_TARGETS" : query.setting;
}

// The entries of `allow_drop` and of ROCMPROBE_ALLOW_DROP.
TargetList allowed_drops(const Machine& machine, const TargetQuery& query);

// Whether any list that is read names the visible GPUs, or they are the request for lack of any other.
bool asks_for_native(const Machine& machine, const TargetQuery& query);
Request choose_request(const Survey& survey, const TargetQuery& query);

// What "all" stands for: the supported list, else the project's other lists.
TargetIds all_of_project(const TargetQuery& query);

// For a list that is not the request: "native" is the visible devices, and having none is no finding.
TargetIds targets_named_by(const Survey& survey, const TargetList& list);

// Puts the visible devices in place of "native". Adds a finding if there are none, and for each card that the driver
// did not take, whose architecture is then left out.
TargetList resolve_native(const Survey& survey, const TargetList& list, Findings& findings,
                          const TargetQuery& query = {});

}  // namespace rocmprobe
