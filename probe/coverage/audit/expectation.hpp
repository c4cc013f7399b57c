// What --expect asks for.
#pragma once

#include "core/target_list.hpp"
#include "coverage/audit/loading.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

struct Expectation {
  TargetIds targets;
  std::vector<Device> devices;               // for "native": the visible ones, whose IDs are among the targets
  Findings errors;                           // for "native": why no file can run on some or all of them
  std::vector<Runtime> runtimes{Runtime{}};  // that load the code on those devices
  std::vector<Version> for_hip{};
};

// The survey must have the devices if the list names "native".
Expectation expectation_of(const TargetList& list, const Survey& survey);

// Why there is no GPU to run on; nothing if there is one.
std::optional<Finding> no_gpu_error(const Devices& devices);
// The visible GPUs, as the next program that starts will have them.
std::vector<Device> native_devices(const Survey& survey);

}  // namespace rocmprobe
