// What a file of an earlier release served, and its counterpart does not.
#pragma once

#include "coverage/units.hpp"

namespace rocmprobe {

struct Loss {
  std::string old_name;
  std::optional<std::size_t> binary;  // its counterpart; nothing if it is gone
  TargetIds targets;
  bool may_be_new = false;  // the counterpart is kept, and this is a build for another ROCm or a further code object
  std::optional<std::size_t> kernel_folder{};  // its counterpart, in place of a binary
  std::string lacking{};  // in place of a binary: a counterpart with no GPU code, or a package that has none of it
  std::vector<std::size_t> servers{};  // for each target of a file, the old binary that served it
  bool is_in_leftover = false;         // an older package or an unpacked copy still has it
};

struct Releases {
  const Inventory& old;
  const Inventory& now;
  bool allow_partial;
};

// The processors that this code may load on.
Strings processors_served_by(const TargetIds& held);

// `after` is null for a file that is gone.
std::vector<Loss> losses_of(const Releases& releases, const Unit& before, const Unit* after);

}  // namespace rocmprobe
