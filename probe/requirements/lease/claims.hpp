// Who holds and who waits for each GPU, as locks on a folder. The offsets of the locks are a protocol between all the
// releases on a machine: docs/architecture.md has it.
#pragma once

#include "host/folder_locks.hpp"

namespace rocmprobe {

using GpuNumber = std::uint64_t;
inline constexpr GpuNumber gpu_numbers = 1U << 13U;
// There is a queue for each depth of leases inside leases, up to this many.
inline constexpr std::size_t queue_depths = 6;

struct Claim {
  GpuNumber gpu = 0;
  std::uint64_t ticket = 0;  // when its lease began to wait, which also names the lease
  int process = 0;
};

// One process's claims, and its view of all the others'.
class Claims {
 public:
  Claims(const std::string& folder, const std::string& fix);

  [[nodiscard]] std::uint64_t ticket() const { return ticket_; }

  void hold(GpuNumber gpu) const;
  void drop_holds() const;
  [[nodiscard]] std::vector<Claim> holders() const;

  void join_queue(std::size_t depth, GpuNumber gpu) const;
  void leave_queue(std::size_t depth) const;
  // Any one that came before us, and that `counts` is true for.
  [[nodiscard]] std::optional<Claim> ahead_in_queue(std::size_t depth, GpuNumber gpu,
                                                    bool (*counts)(const Claim&)) const;

 private:
  FolderLocks locks_;
  std::uint64_t ticket_;
};

}  // namespace rocmprobe
