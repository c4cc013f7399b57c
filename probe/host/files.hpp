// A machine's files. Paths go in and come out as seen from inside it, and no link leads out of a sysroot.
#pragma once

#include "host/machine.hpp"

namespace rocmprobe {

enum class FileKind { missing, file, folder, other };

FileKind file_kind(const Machine& machine, const std::string& path);
inline bool exists(const Machine& machine, const std::string& path) {
  return file_kind(machine, path) != FileKind::missing;
}
inline bool is_file(const Machine& machine, const std::string& path) {
  return file_kind(machine, path) == FileKind::file;
}
inline bool is_folder(const Machine& machine, const std::string& path) {
  return file_kind(machine, path) == FileKind::folder;
}
bool is_executable(const Machine& machine, const std::string& path);
// For a path of this machine.
bool is_link(const std::string& path);

// Absolute, with links left as they are.
std::string absolute_path(const Machine& machine, const std::string& path);
// Absolute, with links resolved. Nothing if the path does not exist or its links loop.
std::optional<std::string> real_path(const Machine& machine, const std::string& path);

struct Listing {
  Strings names;  // in natural order
  int error = 0;
};
// The names that match `pattern`, which holds one '*'.
Listing list_folder(const Machine& machine, const std::string& path, std::string_view pattern = "*");
// What exists below `folder` and matches `pattern`, in natural order. A component may hold one '*'.
Strings find_paths(const Machine& machine, const std::string& folder, std::string_view pattern);
// The executables of this name on PATH, in order.
Strings find_programs(const Machine& machine, const std::string& name);

struct FileContent {
  std::string bytes;
  int error = 0;        // an errno value
  std::string problem;  // the error in words, to follow the file's name
};
// A regular file of at most `limit` bytes. A FIFO or a device is refused, never waited for.
FileContent read_file(const Machine& machine, const std::string& path, std::size_t limit);
// A file of this machine that the user named. It may be a pipe, and "-" is standard input.
FileContent read_input(const std::string& path, std::size_t limit, double timeout_seconds);

// The errno value of opening a device node for reading and writing, or 0.
int try_device_node(const Machine& machine, const std::string& path);

// For files of this machine. Each returns an errno value, or 0.
int rename_file(const std::string& from, const std::string& to);
int remove_file(const std::string& path);

std::string error_text(int error);

}  // namespace rocmprobe
