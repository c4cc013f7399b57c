#include "host/file_details.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>

#include "host/path.hpp"
#include "host/posix/descriptors.hpp"
#include "host/posix/resolve.hpp"

namespace rocmprobe {

Found<OwningGroup> owning_group(const Machine& machine, const std::string& path) {
  const auto [real, unreachable] = host_path(machine, path);
  constexpr mode_t read_and_write = S_IRGRP | S_IWGRP;
  if (struct stat status{}; !unreachable && stat(real.c_str(), &status) == 0)
    return OwningGroup{status.st_gid, (status.st_mode & read_and_write) == read_and_write};
  const std::error_code error = unreachable ? unreachable : last_error();
  return {error, fault_of(machine, path, error)};
}

Found<std::string> link_target(const Machine& machine, const std::string& path) {
  const auto [folder, unreachable] = host_path(machine, parent_path(path));
  char target[PATH_MAX];
  const ssize_t length = unreachable ? -1 : readlink(join_path(folder, file_name(path)).c_str(), target, sizeof target);
  if (length >= 0) return std::string(target, static_cast<std::size_t>(length));
  const std::error_code error = unreachable ? unreachable : last_error();
  return {error, fault_of(machine, path, error)};
}

}  // namespace rocmprobe
