#include "host/process_table.hpp"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/limits.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

std::string process_folder(int process) { return "/proc/" + std::to_string(process); }

// Empty for a process that is gone, or hidden from us.
std::string process_file(int process, const std::string& name) {
  return read_file({}, process_folder(process) + "/" + name, limits::small_file_bytes).or_absent().value_or("");
}

}  // namespace

std::optional<ProcessStatus> process_status(int process) {
  // After the command's name in brackets come the state and the parent.
  const std::string line = process_file(process, "stat");
  const Strings fields = words(std::string_view(line).substr(line.rfind(')') + 1));
  if (fields.size() < 2) return std::nullopt;
  return ProcessStatus{static_cast<int>(parse_unsigned(fields[1]).value_or(0)), fields[0] == "T"};
}

std::vector<int> our_ancestors() {
  std::vector<int> ancestors;
  for (int process = getppid(); process > 0 && ancestors.size() < limits::entries;) {
    ancestors.push_back(process);
    process = process_status(process).value_or(ProcessStatus{}).parent;
  }
  return ancestors;
}

Strings process_command(int process) { return split(process_file(process, "cmdline"), '\0'); }

std::string process_user(int process) {
  struct stat folder {};
  if (stat(process_folder(process).c_str(), &folder) != 0) return {};
  const passwd* user = getpwuid(folder.st_uid);
  return user != nullptr ? user->pw_name : "user " + std::to_string(folder.st_uid);
}

}  // namespace rocmprobe
