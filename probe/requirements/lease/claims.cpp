#include "requirements/lease/claims.hpp"

#include "host/clock.hpp"

namespace rocmprobe {
namespace {

constexpr std::uint64_t tickets = std::uint64_t{1} << 47U;
constexpr std::size_t holders_zone = 0;

std::size_t queue_zone(std::size_t depth) { return depth + 1; }

std::uint64_t claim_offset(std::size_t zone, GpuNumber gpu = 0, std::uint64_t ticket = 0) {
  return (zone * gpu_numbers + gpu) * tickets + ticket;
}

// The system names one lock of a range at a time, so the bytes on either side of it are asked about in turn.
std::vector<Claim> claims_between(const FolderLocks& locks, std::uint64_t first, std::uint64_t end,
                                  bool (*is_enough)(const Claim&)) {
  std::vector<Claim> claims;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges{{first, end}};
  while (!ranges.empty()) {
    const auto [from, to] = ranges.back();
    ranges.pop_back();
    const auto lock = locks.find(from, to);
    if (!lock) continue;
    claims.push_back({lock->offset / tickets % gpu_numbers, lock->offset % tickets, lock->process});
    if (is_enough != nullptr && is_enough(claims.back())) break;
    ranges.insert(ranges.end(), {{lock->offset + 1, to}, {from, lock->offset}});
  }
  return claims;
}

std::uint64_t ticket_for_now() {
  const auto since_boot = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now().time_since_epoch());
  return static_cast<std::uint64_t>(since_boot.count()) % tickets;
}

}  // namespace

Claims::Claims(const std::string& folder, const std::string& fix) : locks_(folder, fix), ticket_(ticket_for_now()) {}

void Claims::hold(GpuNumber gpu) const { locks_.lock(claim_offset(holders_zone, gpu, ticket_)); }

void Claims::drop_holds() const { locks_.unlock(claim_offset(holders_zone), claim_offset(holders_zone + 1)); }

std::vector<Claim> Claims::holders() const {
  return claims_between(locks_, claim_offset(holders_zone), claim_offset(holders_zone + 1), nullptr);
}

void Claims::join_queue(std::size_t depth, GpuNumber gpu) const {
  if (depth < queue_depths) locks_.lock(claim_offset(queue_zone(depth), gpu, ticket_));
}

void Claims::leave_queue(std::size_t depth) const {
  if (depth < queue_depths) locks_.unlock(claim_offset(queue_zone(depth)), claim_offset(queue_zone(depth) + 1));
}

std::optional<Claim> Claims::ahead_in_queue(std::size_t depth, GpuNumber gpu, bool (*counts)(const Claim&)) const {
  if (depth >= queue_depths) return std::nullopt;
  const std::size_t zone = queue_zone(depth);
  const std::vector<Claim> seen =
      claims_between(locks_, claim_offset(zone, gpu), claim_offset(zone, gpu, ticket_), counts);
  return !seen.empty() && counts(seen.back()) ? std::optional(seen.back()) : std::nullopt;
}

}  // namespace rocmprobe
