#include "host/folder_locks.hpp"

#include <fcntl.h>

#include "core/finding.hpp"
#include "host/posix/descriptors.hpp"

namespace rocmprobe {
namespace {

struct flock byte_range(short type, std::uint64_t first, std::uint64_t end) {
  struct flock range {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = static_cast<off_t>(first);
  range.l_len = static_cast<off_t>(end - first);
  return range;
}

}  // namespace

FolderLocks::FolderLocks(std::string folder, std::string fix)
    : folder_(std::move(folder)),
      fix_(std::move(fix)),
      handle_(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_of(handle_) < 0) fail(last_error().message());
}

void FolderLocks::lock(std::uint64_t offset) const {
  struct flock range = byte_range(F_RDLCK, offset, offset + 1);
  if (fcntl(descriptor_of(handle_), F_SETLK, &range) != 0) fail(last_error().message());
}

void FolderLocks::unlock(std::uint64_t first, std::uint64_t end) const {
  struct flock range = byte_range(F_UNLCK, first, end);
  if (fcntl(descriptor_of(handle_), F_SETLK, &range) != 0) fail(last_error().message());
}

std::optional<ByteLock> FolderLocks::find(std::uint64_t first, std::uint64_t end) const {
  if (first >= end) return std::nullopt;
  struct flock range = byte_range(F_WRLCK, first, end);
  if (fcntl(descriptor_of(handle_), F_GETLK, &range) != 0) fail(last_error().message());
  if (range.l_type == F_UNLCK) return std::nullopt;
  // It would hide ours.
  if (range.l_len != 1) fail("process " + std::to_string(range.l_pid) + " has a lock of another kind on it");
  return ByteLock{static_cast<std::uint64_t>(range.l_start), range.l_pid};
}

void FolderLocks::fail(const std::string& problem) const {
  refuse(undecided(Code::system_error, "cannot lock " + in_quotes(folder_) + ": " + problem, fix_));
}

}  // namespace rocmprobe
