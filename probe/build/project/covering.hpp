// Which call of rocmprobe_targets() a target must follow.
#pragma once

#include "build/project/project.hpp"

namespace rocmprobe {

enum class Reach {
  in_force,  // its results were set when the target was made
  lost,      // it was called in a function, so they may have been gone
  too_late   // it came after the target
};

struct Covering {
  const GateCall* gate = nullptr;  // null if there is none
  Reach reach = Reach::in_force;
  std::vector<const GateCall*> also;  // called in functions since, in which the target may have been made
};

Covering covering_of(const Project& project, const Directory& directory, const Target& target);

// "rocmprobe_targets()", and which one if there are several.
std::string gate_in_words(const Project& project, const GateCall& gate);

// This gate, then those whose results it took in turn.
std::vector<const GateCall*> gate_chain(const Project& project, const std::string& name);

}  // namespace rocmprobe
