#include "host/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "core/limits.hpp"
#include "host/clock.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Walks `path` as a process chrooted to `sysroot` would. Sets errno where it fails.
std::optional<std::string> resolve_inside(const std::string& sysroot, const std::string& path) {
  constexpr int most_links = 40;
  Strings pending = words(path, "/");
  std::reverse(pending.begin(), pending.end());
  std::string resolved;
  for (int links = 0; !pending.empty();) {
    const std::string name = std::move(pending.back());
    pending.pop_back();
    if (name == "..") resolved.erase(std::min(resolved.rfind('/'), resolved.size()));
    if (name == "." || name == "..") continue;
    const std::string next = join_path(resolved, name);
    char target[PATH_MAX];
    const ssize_t length = readlink((sysroot + next).c_str(), target, sizeof target);
    if (length < 0 && errno != EINVAL) return std::nullopt;
    if (length < 0) {
      resolved = next;
      continue;
    }
    if (++links > most_links) {
      errno = ELOOP;
      return std::nullopt;
    }
    if (target[0] == '/') resolved.clear();
    const Strings steps = words({target, static_cast<std::size_t>(length)}, "/");
    pending.insert(pending.end(), steps.rbegin(), steps.rend());
  }
  return resolved.empty() ? "/" : resolved;
}

// The path to hand to the kernel. Sets errno where there is none.
std::optional<std::string> host_path(const Machine& machine, const std::string& path) {
  if (is_live(machine)) return path;
  const auto inside = resolve_inside(machine.sysroot, path);
  if (!inside) return std::nullopt;
  return machine.sysroot + *inside;
}

FileContent unreadable(int error) { return {{}, error, "cannot be read: " + error_text(error)}; }

FileContent over_limit(std::size_t limit) {
  return {{}, EFBIG, "is over the limit of " + std::to_string(limit / limits::mebibyte) + " MiB"};
}

FileContent read_path(const std::string& path, std::size_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!stream) return unreadable(errno);
  std::setvbuf(stream.get(), nullptr, _IONBF, 0);  // `block` is the buffer
  FileContent content;
  char block[16384];
  for (std::size_t count = sizeof block; count == sizeof block; content.bytes.append(block, count)) {
    count = std::fread(block, 1, sizeof block, stream.get());
    if (std::ferror(stream.get()) != 0) return unreadable(errno);
    if (content.bytes.size() + count > limit) return over_limit(limit);
  }
  return content;
}

// Someone who pastes into a terminal may take their time.
FileContent read_until_end(int descriptor, std::size_t limit, double timeout_seconds) {
  const double deadline = seconds_now() + timeout_seconds;
  FileContent content;
  char block[16384];
  for (pollfd waiting{descriptor, POLLIN, 0}; isatty(descriptor) == 1 || seconds_now() < deadline;) {
    // Standard input may block, and a FIFO that nobody has opened for writing never becomes ready.
    if (poll(&waiting, 1, 200) == 0 && descriptor == STDIN_FILENO) continue;
    const ssize_t count = read(descriptor, block, sizeof block);
    if (count == 0) return content;
    if (count < 0 && errno != EAGAIN && errno != EINTR) return unreadable(errno);
    content.bytes.append(block, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (content.bytes.size() > limit) return over_limit(limit);
  }
  return {{}, ETIMEDOUT, "did not end in " + in_seconds(timeout_seconds)};
}

}  // namespace

FileKind file_kind(const Machine& machine, const std::string& path) {
  const auto real = host_path(machine, path);
  struct stat status {};
  if (!real || stat(real->c_str(), &status) != 0) return FileKind::missing;
  return S_ISREG(status.st_mode) ? FileKind::file : S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other;
}

bool is_link(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

bool is_executable(const Machine& machine, const std::string& path) {
  const auto real = host_path(machine, path);
  return real && access(real->c_str(), X_OK) == 0 && is_file(machine, path);
}

std::string absolute_path(const Machine& machine, const std::string& path) {
  if (is_absolute(path)) return path;
  return join_path(is_live(machine) ? real_path(machine, ".").value_or("/") : "/", path);
}

std::optional<std::string> real_path(const Machine& machine, const std::string& path) {
  if (!is_live(machine)) return resolve_inside(machine.sysroot, path);
  char resolved[PATH_MAX];
  if (realpath(path.c_str(), resolved) == nullptr) return std::nullopt;
  return resolved;
}

Listing list_folder(const Machine& machine, const std::string& path, std::string_view pattern) {
  const auto real = host_path(machine, path);
  DIR* folder = real ? opendir(real->c_str()) : nullptr;
  if (folder == nullptr) return {{}, errno};
  Listing listing;
  while (const dirent* entry = readdir(folder)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != ".." && fits_wildcard(name, pattern)) listing.names.emplace_back(name);
  }
  closedir(folder);
  std::sort(listing.names.begin(), listing.names.end(), natural_less);
  return listing;
}

Strings find_paths(const Machine& machine, const std::string& folder, std::string_view pattern) {
  const auto star = pattern.find('*');
  if (star == std::string_view::npos) {
    const std::string path = pattern.empty() ? folder : join_path(folder, pattern);
    return exists(machine, path) ? Strings{path} : Strings{};
  }
  const auto start = pattern.rfind('/', star) + 1;
  const auto end = std::min(pattern.find('/', star), pattern.size());
  const std::string parent = join_path(folder, pattern.substr(0, start));
  Strings paths;
  for (const std::string& name : list_folder(machine, parent, pattern.substr(start, end - start)).names) {
    const Strings below = find_paths(machine, join_path(parent, name), trim(pattern.substr(end), "/"));
    paths.insert(paths.end(), below.begin(), below.end());
  }
  return paths;
}

Strings find_programs(const Machine& machine, const std::string& name) {
  Strings programs;
  for (const std::string& folder : search_path(machine, "PATH")) {
    if (is_executable(machine, join_path(folder, name))) programs.push_back(join_path(folder, name));
  }
  return programs;
}

FileContent read_file(const Machine& machine, const std::string& path, std::size_t limit) {
  const auto real = host_path(machine, path);
  if (!real) return unreadable(errno);
  const FileKind kind = file_kind({}, *real);
  if (kind == FileKind::folder || kind == FileKind::other) return {{}, EINVAL, "is not a regular file"};
  return read_path(*real, limit);
}

FileContent read_input(const std::string& path, std::size_t limit, double timeout_seconds) {
  if (path == "-") return read_until_end(STDIN_FILENO, limit, timeout_seconds);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return unreadable(errno);
  FileContent content = read_until_end(descriptor, limit, timeout_seconds);
  close(descriptor);
  return content;
}

int try_device_node(const Machine& machine, const std::string& path) {
  const auto real = host_path(machine, path);
  if (!real) return errno;
  if (!is_live(machine)) {
    // A sysroot's nodes are never opened, and a plain file that stands in for one need not be writable.
    return access(real->c_str(), is_file({}, *real) ? R_OK : R_OK | W_OK) == 0 ? 0 : errno;
  }
  const int descriptor = open(real->c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return errno;
  close(descriptor);
  return 0;
}

int rename_file(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

int remove_file(const std::string& path) { return unlink(path.c_str()) == 0 ? 0 : errno; }

std::string error_text(int error) { return std::strerror(error); }

}  // namespace rocmprobe
