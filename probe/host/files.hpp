// A machine's files. Paths go in and come out as seen from inside it, and no link leads out of a sysroot.
// A function that has no way to say why it found nothing adds the reason to the machine's faults.
#pragma once

#include <system_error>

#include "host/lookups.hpp"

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
// Why something that should be there is `missing`, to follow its name: "does not exist", or a fault.
std::string why_missing(const Machine& machine, const std::string& path);
bool is_executable(const Machine& machine, const std::string& path);
// For paths of this machine.
bool is_link(const std::string& path);
// Of the running program, with links resolved. Empty without /proc.
std::string own_program_path();
bool is_same_file(const std::string& a, const std::string& b);

// Absolute, with links left as they are.
std::string absolute_path(const Machine& machine, const std::string& path);
// Absolute, with links resolved. Nothing if the path does not exist or its links loop.
std::optional<std::string> real_path(const Machine& machine, const std::string& path);

// The names that match the glob, in natural order.
Listing list_folder(const Machine& machine, const std::string& path, const std::string& glob = "*");
// What exists below `folder` and matches a glob for each part of its path, in natural order.
Strings find_paths(const Machine& machine, const std::string& folder, std::string_view glob);
// Takes out the faults after the first `kept` that only show a folder of a search path, such as PATH, to be closed or
// gone. Shells and loaders pass over those too, and most machines have one. A folder that is named for ROCm counts.
void excuse_search_folder(const Machine& machine, const std::string& folder, std::size_t kept);
inline std::size_t fault_count(const Machine& machine) {
  return machine.faults != nullptr ? machine.faults->size() : 0;
}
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
// The same for a file that need not be there. Empty if it is not, or is over the limit.
std::string read_if_there(const Machine& machine, const std::string& path, std::size_t limit);
// A file of this machine that the user named. It may be a pipe, whose writer is waited for, and "-" is standard input.
FileContent read_input(const std::string& path, std::size_t limit, double timeout_seconds);

// Whether a device node can be opened for reading and writing.
std::error_code try_device_node(const Machine& machine, const std::string& path);

// For files of this machine.
std::error_code write_file(const std::string& path, std::string_view text);
std::error_code rename_file(const std::string& from, const std::string& to);
std::error_code remove_file(const std::string& path);

}  // namespace rocmprobe
