// Shared locks on single bytes of a folder. Anyone who can read the folder can set and see them, nothing is created or
// written, and the kernel drops them when their process ends.
#pragma once

#include "core/text.hpp"
#include "host/handle.hpp"

namespace rocmprobe {

struct ByteLock {
  std::uint64_t offset = 0;
  int process = 0;  // not above 0 if it is in another PID namespace
};

// A process must have only one of these for a folder, and not open it otherwise: any close drops all of its locks.
// Each function refuses if the system does.
class FolderLocks {
 public:
  // `fix` is for the finding if it cannot be used.
  FolderLocks(std::string folder, std::string fix);

  void lock(std::uint64_t offset) const;
  // These two take the bytes from `first` to before `end`.
  void unlock(std::uint64_t first, std::uint64_t end) const;
  // Any one lock of another process.
  [[nodiscard]] std::optional<ByteLock> find(std::uint64_t first, std::uint64_t end) const;

 private:
  [[noreturn]] void fail(const std::string& problem) const;

  std::string folder_;
  std::string fix_;
  Handle handle_;
};

}  // namespace rocmprobe
