// What a version must be: 7.0, >=6.4,<8, or a pin as CI files spell it.
#pragma once

#include <vector>

#include "core/version.hpp"

namespace rocmprobe {

// Compares as many numbers as `bound` gives.
struct Clause {
  bool below = false;
  bool equal = false;
  bool above = false;
  WrittenVersion bound;
  bool is_from_pin = false;
};
using VersionSpec = std::vector<Clause>;

// Refuses a text that states no version. `origin` is the option that gave it.
VersionSpec parse_version_spec(std::string_view text, Component component, const std::string& origin);

// The same for a library, which has no pins.
VersionSpec parse_library_spec(std::string_view text, const std::string& origin);

// Nothing if the answer depends on a patch that nothing states.
std::optional<bool> satisfies(const Version& version, const VersionSpec& spec);

}  // namespace rocmprobe
