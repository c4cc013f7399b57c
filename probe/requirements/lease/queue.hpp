// Taking turns for GPUs, first come first served.
//
// No GPU is held twice, since a lease marks its GPUs and only then looks for another holder. Nobody starves, since a
// free GPU goes to no lease while an earlier one waits for it. Nothing deadlocks, since a lease takes all of its GPUs
// or none, and one inside another shares out only the GPUs of that one.
#pragma once

#include <functional>

#include "host/machine.hpp"
#include "requirements/lease/claims.hpp"

namespace rocmprobe {

// NAME=value. It names the leases that a command runs inside, for where it cannot see them among its ancestors.
std::string lease_setting(const Machine& machine, const Claims& claims);

// What a lease waits for.
struct Blockers {
  std::vector<Claim> holders;
  std::vector<Claim> ahead;  // in the queue, for a GPU that is free
};

struct Turn {
  std::vector<GpuNumber> gpus;  // those that are now held; none if the enclosing lease has too few that suit
  std::size_t in_reach = 0;     // how many of the suitable ones that lease has
};

// Waits for `count` of `suitable`, and holds them as long as `claims` lives. `on_wait` is called at most once.
Turn wait_for_turn(const Machine& machine, const Claims& claims, const std::vector<GpuNumber>& suitable,
                   std::size_t count, const std::function<void(const Blockers&)>& on_wait);

}  // namespace rocmprobe
