// A machine's files. Paths go in and come out as seen from inside it, and no link leads out of a sysroot.
#pragma once

#include <system_error>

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
// For paths of this machine.
bool is_link(const std::string& path);
bool is_same_file(const std::string& a, const std::string& b);

// Absolute, with links left as they are.
std::string absolute_path(const Machine& machine, const std::string& path);
// Absolute, with links resolved. Nothing if the path does not exist or its links loop.
std::optional<std::string> real_path(const Machine& machine, const std::string& path);

struct Listing {
  Strings names;  // in natural order
  std::error_code error;
};
// The names that match the glob.
Listing list_folder(const Machine& machine, const std::string& path, const std::string& glob = "*");
// What exists below `folder` and matches a glob for each part of its path, in natural order.
Strings find_paths(const Machine& machine, const std::string& folder, std::string_view glob);
// The first executable of this name on PATH that `accept`, if given, is true for.
std::optional<std::string> find_program(const Machine& machine, const std::string& name,
                                        bool (*accept)(const Machine& machine, const std::string& path) = nullptr);

struct FileContent {
  std::string bytes;
  std::error_code error;
  std::string problem;  // the error in words, to follow the file's name
};
// A regular file of at most `limit` bytes. A FIFO or a device is refused, never waited for.
FileContent read_file(const Machine& machine, const std::string& path, std::size_t limit);
// A file of this machine that the user named. It may be a pipe, and "-" is standard input.
FileContent read_input(const std::string& path, std::size_t limit, double timeout_seconds);

// Whether a device node can be opened for reading and writing.
std::error_code try_device_node(const Machine& machine, const std::string& path);

// For files of this machine.
std::error_code write_file(const std::string& path, std::string_view text);
std::error_code rename_file(const std::string& from, const std::string& to);
std::error_code remove_file(const std::string& path);

}  // namespace rocmprobe
