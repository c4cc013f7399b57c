// What `check` asks of a machine.
#pragma once

#include "core/version_spec.hpp"
#include "requirements/gpu.hpp"
#include "requirements/library.hpp"
#include "requirements/torch.hpp"

namespace rocmprobe {

// require_launches(). It is passed in, since a vendored helper compiles it only for a project that asks.
using RequireLaunches = Requirements (*)(const Survey& survey);

// Each entry is one requirement. With none, both versions must be known.
struct CheckQuery {
  std::vector<GivenText> rocm;
  std::vector<GivenText> hip;
  std::vector<GivenText> devices;
  std::vector<GivenText> fp8;
  std::vector<GivenText> libraries;
  Strings min_devices;
  Strings torch;
  RequireLaunches launch = nullptr;
};

struct VersionRequirement {
  Component component;
  std::string text;  // as it is shown
  VersionSpec spec;
};

struct GpuCountRequirement {
  GpuRequirement each;
  std::uint64_t count = 1;
};

struct CheckPlan {
  std::vector<VersionRequirement> versions;
  std::vector<GpuCountRequirement> gpus;
  std::vector<LibraryRequirement> libraries;
  std::vector<TorchBuild> torch;
  RequireLaunches launch = nullptr;
};

inline bool asks_about_gpus(const CheckPlan& plan) { return !plan.gpus.empty() || plan.launch != nullptr; }

// Refuses a malformed requirement.
CheckPlan plan_check(const CheckQuery& query);
// What the survey for judge_check() must have.
Scope check_scope(const CheckPlan& plan);
Requirements judge_check(const Survey& survey, const CheckPlan& plan);

// Of the requirements that do not hold, each once.
Findings errors_of(const Requirements& requirements);

}  // namespace rocmprobe
