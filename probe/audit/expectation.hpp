// What --expect asks for.
#pragma once

#include "core/target_list.hpp"
#include "survey/survey.hpp"

namespace rocmprobe {

struct Expectation {
  TargetIds targets;
  std::vector<Device> devices;  // for "native": the visible ones, whose IDs are among the targets
  Findings errors;              // for "native": why no file can run on some or all of them
};

// The survey must have the devices if the list names "native".
Expectation expectation_of(const TargetList& list, const Survey& survey);

// How to run on only the GPUs that the code serves; empty if that is none, or all.
std::string mask_advice(const Expectation& expectation, const TargetIds& unserved);

}  // namespace rocmprobe
