#include "requirements/lease/queue.hpp"

#include <algorithm>

#include "host/clock.hpp"
#include "host/process_table.hpp"

namespace rocmprobe {
namespace {

constexpr const char* lease_variable = "ROCMPROBE_LEASE";
constexpr double longest_pause_seconds = 0.02;
// Leases that start together queue for a moment, though there are GPUs for all. That is not worth a message.
constexpr double quiet_queueing_seconds = 0.2;

Strings inherited_tickets(const Machine& machine) { return words(variable_text(machine, lease_variable), ","); }

struct Lineage {
  std::vector<int> ancestors;
  Strings tickets;
};

// The holders, as they concern us.
struct Holdings {
  std::vector<Claim> others;        // but for the leases that we run inside
  std::vector<GpuNumber> in_reach;  // the suitable GPUs that all of those leases hold
  std::size_t depth = 0;            // how many they are
};

Holdings read_holdings(const Claims& claims, const Lineage& lineage, const std::vector<GpuNumber>& suitable) {
  Holdings holdings;
  std::vector<std::uint64_t> enclosing;
  std::vector<GpuNumber> held_around_us;
  for (const Claim& claim : claims.holders()) {
    if (!has_item(lineage.ancestors, claim.process) && !is_member(lineage.tickets, std::to_string(claim.ticket))) {
      holdings.others.push_back(claim);
      continue;
    }
    if (!has_item(enclosing, claim.ticket)) enclosing.push_back(claim.ticket);
    held_around_us.push_back(claim.gpu);
  }
  holdings.depth = enclosing.size();
  for (const GpuNumber gpu : suitable) {
    if (static_cast<std::size_t>(std::count(held_around_us.begin(), held_around_us.end(), gpu)) >= holdings.depth)
      holdings.in_reach.push_back(gpu);
  }
  return holdings;
}

std::vector<Claim> claims_on(const std::vector<Claim>& claims, const std::vector<GpuNumber>& gpus) {
  std::vector<Claim> found;
  for (const Claim& claim : claims) {
    if (has_item(gpus, claim.gpu)) found.push_back(claim);
  }
  return found;
}

// One that was stopped would keep everyone from GPUs that are free.
bool keeps_its_place(const Claim& claim) { return !process_status(claim.process).value_or(ProcessStatus{}).is_stopped; }

// At most `count` GPUs that nobody holds or has waited longer for.
std::vector<GpuNumber> open_gpus(const Claims& claims, const Holdings& holdings, std::size_t count,
                                 Blockers& blockers) {
  std::vector<GpuNumber> gpus;
  blockers.holders = claims_on(holdings.others, holdings.in_reach);
  for (const GpuNumber gpu : holdings.in_reach) {
    if (gpus.size() == count || !claims_on(blockers.holders, {gpu}).empty()) continue;
    if (const auto earlier = claims.ahead_in_queue(holdings.depth, gpu, keeps_its_place)) {
      blockers.ahead.push_back(*earlier);
    } else {
      gpus.push_back(gpu);
    }
  }
  return gpus;
}

// Of two that try at once, at least one sees the other.
bool try_to_hold(const Claims& claims, const Lineage& lineage, const std::vector<GpuNumber>& gpus) {
  for (const GpuNumber gpu : gpus) claims.hold(gpu);
  if (claims_on(read_holdings(claims, lineage, gpus).others, gpus).empty()) return true;
  claims.drop_holds();
  return false;
}

}  // namespace

std::string lease_setting(const Machine& machine, const Claims& claims) {
  Strings named = inherited_tickets(machine);
  named.push_back(std::to_string(claims.ticket()));
  return std::string(lease_variable) + "=" + join(named, ",");
}

Turn wait_for_turn(const Machine& machine, const Claims& claims, const std::vector<GpuNumber>& suitable,
                   std::size_t count, const std::function<void(const Blockers&)>& on_wait) {
  const Lineage lineage{our_ancestors(), inherited_tickets(machine)};
  const Clock::time_point quiet_until = seconds_from_now(quiet_queueing_seconds);
  std::optional<std::size_t> queued_at;
  bool has_spoken = false;
  for (double pause = 0.001;; pause = std::min(2 * pause, longest_pause_seconds)) {
    const Holdings holdings = read_holdings(claims, lineage, suitable);
    if (holdings.in_reach.size() < count) return {{}, holdings.in_reach.size()};
    // The depth changes if an enclosing lease ends.
    if (queued_at != holdings.depth) {
      if (queued_at) claims.leave_queue(*queued_at);
      for (const GpuNumber gpu : holdings.in_reach) claims.join_queue(holdings.depth, gpu);
      queued_at = holdings.depth;
    }
    Blockers blockers;
    const std::vector<GpuNumber> gpus = open_gpus(claims, holdings, count, blockers);
    if (gpus.size() == count && try_to_hold(claims, lineage, gpus)) {
      claims.leave_queue(holdings.depth);
      return {gpus, holdings.in_reach.size()};
    }
    const bool too_few_are_free = gpus.size() + blockers.ahead.size() < count;
    if (!has_spoken && gpus.size() < count && (too_few_are_free || Clock::now() > quiet_until)) {
      on_wait(blockers);
      has_spoken = true;
    }
    pause_for(pause);
  }
}

}  // namespace rocmprobe
