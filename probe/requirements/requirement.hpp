#pragma once

#include "core/finding.hpp"

namespace rocmprobe {

// One thing that was asked, and what was found.
struct Requirement {
  std::string wanted;
  std::string found;
  std::optional<Finding> error;  // nothing if it holds
  std::optional<Finding> warning{};
};
using Requirements = std::vector<Requirement>;

// Nothing if that cannot be told.
inline std::optional<bool> whether_it_holds(const Requirement& requirement) {
  if (requirement.error && requirement.error->exit != Exit::no) return std::nullopt;
  return !requirement.error;
}

}  // namespace rocmprobe
