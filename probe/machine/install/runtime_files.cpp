#include "machine/install/runtime_files.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

// libamdhip64.so.6 for libamdhip64.so.6.3.42134.
std::string soname_of(const std::string& library) {
  const Strings pieces = split(file_name(library), '.');
  return pieces.size() > 3 ? join({pieces.begin(), pieces.begin() + 3}, ".") : file_name(library);
}

}  // namespace

std::string own_hip_library(const Machine& machine, const Install& install) {
  for (const std::string& part : install_parts(install)) {
    for (const std::string& folder : library_folders(machine, part)) {
      if (const auto library = hip_library_in(machine, folder)) return *library;
    }
  }
  return {};
}

std::string find_hip_library(const Machine& machine, const Install& install) {
  std::string own = own_hip_library(machine, install);
  for (const std::string& folder : search_path(machine, "LD_LIBRARY_PATH")) {
    const std::size_t earlier_faults = fault_count(machine);
    std::string other = own.empty() ? hip_library_in(machine, folder).value_or("") : join_path(folder, soname_of(own));
    if (!other.empty() && is_file(machine, other)) return other;
    excuse_search_folder(machine, folder, earlier_faults);
  }
  return own;
}

std::string find_rocminfo(const Machine& machine, const Install& install) {
  for (const std::string& part : install_parts(install)) {
    if (is_file(machine, join_path(part, "bin/rocminfo"))) return join_path(part, "bin/rocminfo");
  }
  return locate_program(machine, "rocminfo").value_or("");
}

bool has_wsl_bridge(const Machine& machine, const Install& install) {
  for (const std::string& part : install_parts(install)) {
    for (const std::string& folder : library_folders(machine, part)) {
      if (!find_paths(machine, folder, "librocdxg.so*").empty()) return true;
    }
  }
  return false;
}

}  // namespace rocmprobe
