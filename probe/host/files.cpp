#include "host/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "core/limits.hpp"
#include "host/clock.hpp"
#include "host/console.hpp"
#include "host/error.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"
#include "host/resolve.hpp"

namespace rocmprobe {
namespace {

namespace fs = std::filesystem;

FileContent unreadable(std::error_code error) { return {{}, error, "cannot be read: " + error.message()}; }

FileContent over_limit(std::size_t limit) {
  return {{},
          std::make_error_code(std::errc::file_too_large),
          "is over the limit of " + std::to_string(limit / limits::mebibyte) + " MiB"};
}

FileContent read_path(const std::string& path, std::size_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!stream) return unreadable(last_error());
  std::setvbuf(stream.get(), nullptr, _IONBF, 0);  // `block` is the buffer
  FileContent content;
  char block[4096];
  for (std::size_t count = sizeof block; count == sizeof block; content.bytes.append(block, count)) {
    count = std::fread(block, 1, sizeof block, stream.get());
    if (std::ferror(stream.get()) != 0) return unreadable(last_error());
    if (content.bytes.size() + count > limit) return over_limit(limit);
  }
  return content;
}

// A terminal has no time limit: someone may be pasting into it.
FileContent read_until_end(int descriptor, std::size_t limit, double timeout_seconds) {
  const Clock::time_point deadline = seconds_from_now(timeout_seconds);
  FileContent content;
  char block[16384];
  for (pollfd waiting{descriptor, POLLIN, 0}; isatty(descriptor) == 1 || Clock::now() < deadline;) {
    // Standard input may block, and a FIFO reads as empty until its writer has opened it.
    if (poll(&waiting, 1, 200) <= 0 && (descriptor == STDIN_FILENO || content.bytes.empty())) continue;
    const ssize_t count = read(descriptor, block, sizeof block);
    if (count == 0) return content;
    if (count < 0 && errno != EAGAIN && errno != EINTR) return unreadable(last_error());
    content.bytes.append(block, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (content.bytes.size() > limit) return over_limit(limit);
  }
  return {{}, std::make_error_code(std::errc::timed_out), "did not end in " + in_seconds(timeout_seconds)};
}

// The type and permissions; 0 if there is no such file, or if it cannot be looked at.
mode_t mode_of(const Machine& machine, const std::string& path) {
  const auto [real, unreachable] = host_path(machine, path);
  auto [mode, error] = unreachable ? EntryMode{0, unreachable} : look_up_mode(machine, real);
  const bool only_a_folder_can_dangle = is_live(machine) && is_not_there(error) && contains(path, "/");
  if (S_ISLNK(mode)) {
    struct stat target {};
    if (stat(real.c_str(), &target) != 0) error = last_error();
    mode = target.st_mode;
  }
  log_fault(machine, only_a_folder_can_dangle ? path.substr(0, path.rfind('/')) : path, error);
  return error ? 0 : mode;
}

}  // namespace

FileKind file_kind(const Machine& machine, const std::string& path) {
  const mode_t mode = mode_of(machine, path);
  return mode == 0       ? FileKind::missing
         : S_ISREG(mode) ? FileKind::file
         : S_ISDIR(mode) ? FileKind::folder
                         : FileKind::other;
}

std::string why_missing(const Machine& machine, const std::string& path) {
  Faults faults;
  mode_of({machine.sysroot, {}, &faults}, path);
  if (faults.empty()) return "does not exist";
  return faults[0].path == path ? faults[0].problem : "cannot be reached: " + describe(faults[0]);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

bool is_link(const std::string& path) {
  std::error_code error;
  return fs::is_symlink(path, error);
}

std::string own_program_path() {
  std::error_code error;
  static const std::string path = fs::read_symlink("/proc/self/exe", error);  // the kernel has resolved it
  return path;
}

bool is_executable(const Machine& machine, const std::string& path) {
  const mode_t mode = mode_of(machine, path);
  if (!S_ISREG(mode) || (mode & (S_IXUSR | S_IXGRP | S_IXOTH)) == 0) return false;
  auto [real, error] = host_path(machine, path);
  if (!error && access(real.c_str(), X_OK) != 0) error = last_error();
  log_fault(machine, path, error);
  return !error;
}

std::string absolute_path(const Machine& machine, const std::string& path) {
  if (is_absolute(path)) return path;
  return join_path(is_live(machine) ? real_path(machine, ".").value_or("/") : "/", path);
}

std::optional<std::string> real_path(const Machine& machine, const std::string& path) {
  const ResolvedPath real = is_live(machine) ? look_up_real_path(machine, path) : resolve_inside(machine.sysroot, path);
  log_fault(machine, path, real.error);
  return real.error ? std::nullopt : std::optional(real.path);
}

Listing list_folder(const Machine& machine, const std::string& path, const std::string& glob) {
  const auto [real, error] = host_path(machine, path);
  Listing listing = error ? Listing{{}, error} : look_up_names(machine, real, glob);
  log_fault(machine, path, listing.error);
  std::sort(listing.names.begin(), listing.names.end(), natural_less);
  return listing;
}

Strings find_paths(const Machine& machine, const std::string& folder, std::string_view glob) {
  const auto special = glob.find_first_of(glob_characters);
  if (special == std::string_view::npos) {
    const std::string path = glob.empty() ? folder : join_path(folder, glob);
    return exists(machine, path) ? Strings{path} : Strings{};
  }
  const auto start = glob.rfind('/', special) + 1;
  const auto end = std::min(glob.find('/', special), glob.size());
  const std::string parent = start == 0 ? folder : join_path(folder, glob.substr(0, start - 1));
  Strings paths;
  for (const std::string& name : list_folder(machine, parent, std::string(glob.substr(start, end - start))).names) {
    const Strings below = find_paths(machine, join_path(parent, name), trim(glob.substr(end), "/"));
    paths.insert(paths.end(), below.begin(), below.end());
  }
  return paths;
}

void excuse_search_folder(const Machine& machine, const std::string& folder, std::size_t kept) {
  if (fault_count(machine) == kept || contains(lower(folder), "rocm")) return;
  if (!is_folder({machine.sysroot, {}}, join_path(folder, "."))) machine.faults->resize(kept);
}

std::optional<std::string> find_program(const Machine& machine, const std::string& name,
                                        bool (*accept)(const Machine& machine, const std::string& path)) {
  for (const std::string& folder : search_path(machine, "PATH")) {
    std::string path = join_path(folder, name);
    const std::size_t earlier_faults = fault_count(machine);
    if (is_executable(machine, path) && (accept == nullptr || accept(machine, path))) return path;
    excuse_search_folder(machine, folder, earlier_faults);
  }
  return std::nullopt;
}

FileContent read_file(const Machine& machine, const std::string& path, std::size_t limit) {
  const auto [real, error] = host_path(machine, path);
  if (error) return unreadable(error);
  const FileKind kind = file_kind({{}, {}, nullptr, machine.lookups}, real);
  if (kind == FileKind::folder || kind == FileKind::other)
    return {{}, std::make_error_code(std::errc::invalid_argument), "is not a regular file"};
  return read_path(real, limit);
}

std::string read_if_there(const Machine& machine, const std::string& path, std::size_t limit) {
  FileContent content = read_file(machine, path, limit);
  if (content.error != std::errc::file_too_large) log_fault(machine, path, content.error);
  return std::move(content.bytes);
}

FileContent read_input(const std::string& path, std::size_t limit, double timeout_seconds) {
  if (path == "-") return read_until_end(STDIN_FILENO, limit, timeout_seconds);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return unreadable(last_error());
  FileContent content = read_until_end(descriptor, limit, timeout_seconds);
  close(descriptor);
  return content;
}

std::error_code try_device_node(const Machine& machine, const std::string& path) {
  const auto [real, error] = host_path(machine, path);
  if (error) return error;
  if (!is_live(machine)) {
    // A sysroot's nodes are never opened, and a plain file that takes the place of one need not be writable.
    return access(real.c_str(), is_file({}, real) ? R_OK : R_OK | W_OK) == 0 ? std::error_code() : last_error();
  }
  const int descriptor = open(real.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return last_error();
  close(descriptor);
  return {};
}

std::error_code write_file(const std::string& path, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return last_error();
  const std::error_code error = write_all(descriptor, text);
  close(descriptor);
  return error;
}

std::error_code rename_file(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error;
}

std::error_code remove_file(const std::string& path) {
  std::error_code error;
  fs::remove(path, error);
  return error;
}

}  // namespace rocmprobe
