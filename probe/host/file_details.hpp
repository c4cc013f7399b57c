// What few callers ask of a machine's files.
#pragma once

#include "host/fault.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

struct OwningGroup {
  std::uint64_t number = 0;
  bool may_read_and_write = false;
};

Found<OwningGroup> owning_group(const Machine& machine, const std::string& path);
// As it is written. It need not lead anywhere.
Found<std::string> link_target(const Machine& machine, const std::string& path);

}  // namespace rocmprobe
