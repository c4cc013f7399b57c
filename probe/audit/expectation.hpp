// What --expect asks for.
#pragma once

#include "survey/survey.hpp"

namespace rocmprobe {

struct Expectation {
  TargetIds targets;
  std::vector<Device> devices;  // for "native": the visible ones, whose IDs are among the targets
};

Expectation parse_expectation(Survey& survey, const GivenText& given, Findings& findings);

// How to run on only the GPUs that the code serves; empty if that is none, or all.
std::string mask_advice(const Expectation& expectation, const TargetIds& unserved);

}  // namespace rocmprobe
