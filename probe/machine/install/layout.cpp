#include "machine/install/layout.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

// Up to ROCm 5, HIP has a folder of its own in the install, and HIP_PATH names that.
bool is_old_hip_folder(const Machine& machine, const std::string& folder) {
  return file_name(folder) == "hip" && has_version_file(machine, parent_path(folder), Component::rocm);
}

Strings with_version_files(const Machine& machine, const Strings& folders) {
  Strings installs;
  for (const std::string& folder : folders) {
    const auto real = is_folder(machine, folder) ? real_path(machine, folder) : std::nullopt;
    if (!real || !has_version_file(machine, *real)) continue;
    add_distinct(installs, is_old_hip_folder(machine, *real) ? parent_path(*real) : *real);
  }
  return installs;
}

Strings versioned_cores(const Machine& machine, const std::string& folder) {
  Strings cores;
  for (const std::string& path : find_paths(machine, folder, "core-*")) {
    if (parse_version(file_name(path).substr(5))) cores.push_back(path);  // not core-asan-7.13
  }
  cores = with_version_files(machine, cores);
  // The outer folder's bin or include, linked into one of them, chooses as a `core` link does.
  for (const char* name : {"bin", "include", "lib"}) {
    const auto linked = cores.size() > 1 ? real_path(machine, join_path(folder, name)) : std::nullopt;
    if (linked && is_member(cores, parent_path(*linked))) return {parent_path(*linked)};
  }
  return cores;
}

}  // namespace

Strings installs_at(const Machine& machine, const std::string& folder) {
  if (!is_folder(machine, folder)) return {};
  Strings installs = with_version_files(machine, {join_path(folder, "core")});
  if (installs.empty()) installs = versioned_cores(machine, folder);
  return installs.empty() ? with_version_files(machine, {folder}) : installs;
}

Strings installs_matching(const Machine& machine, const std::string& folder, std::string_view pattern) {
  Strings installs;
  for (const std::string& path : find_paths(machine, folder, pattern)) {
    for (const std::string& install : installs_at(machine, path)) add_distinct(installs, install);
  }
  return installs;
}

Strings site_folders(const Machine& machine, const std::string& prefix) {
  Strings sites;
  for (const std::string library : {"lib", "lib64", "local/lib"}) {
    for (const std::string& python : find_paths(machine, prefix, library + "/python*")) {
      for (const char* site : {"dist-packages", "site-packages"}) sites.push_back(join_path(python, site));
    }
  }
  return sites;
}

Strings pip_install_in(const Machine& machine, const std::string& site) {
  Strings core;
  Strings devel;
  for (const std::string& path : find_paths(machine, site, "_rocm_sdk_*")) {
    const std::string name = file_name(path);
    if (starts_with(name, "_rocm_sdk_core")) core.push_back(path);
    if (starts_with(name, "_rocm_sdk_devel") && !list_folder(machine, path).names.empty()) devel.push_back(path);
  }
  devel = with_version_files(machine, devel);
  return devel.empty() ? with_version_files(machine, core) : devel;
}

Strings pip_installs(const Machine& machine, const std::string& prefix) {
  Strings installs;
  for (const std::string& site : site_folders(machine, prefix)) {
    for (const std::string& install : pip_install_in(machine, site)) add_distinct(installs, install);
  }
  return installs;
}

Strings installs_holding(const Machine& machine, const std::string& start, int deepest) {
  std::string folder = real_path(machine, start).value_or("/");
  for (int level = 0; level < deepest && folder != "/"; ++level, folder = parent_path(folder)) {
    // The pip SDK keeps the compiler in its core, and builds need the development part beside it.
    if (starts_with(file_name(folder), "_rocm_sdk_")) return pip_install_in(machine, parent_path(folder));
    if (Strings installs = with_version_files(machine, {folder}); !installs.empty()) return installs;
  }
  return {};
}

Strings installs_around(const Machine& machine, const std::string& file) {
  return installs_holding(machine, parent_path(real_path(machine, file).value_or("/")));
}

std::string why_no_install(const Machine& machine, const std::string& folder) {
  if (!exists(machine, folder)) return why_missing(machine, folder);
  if (!is_folder(machine, folder)) return "is not a folder";
  if (file_name(folder) == "torch") return "is PyTorch's own folder, and no install to build with";
  return "holds no ROCm or HIP version file";
}

Findings pip_findings(const Machine& machine, const std::string& root) {
  if (!starts_with(file_name(root), "_rocm_sdk_core")) return {};
  const std::string site = parent_path(root);
  if (!is_member(pip_install_in(machine, site), root)) return {};
  if (!find_paths(machine, site, "rocm_sdk_devel*").empty()) {
    return {warning(Code::pip_devel_packed, "rocm[devel] is installed but not yet unpacked, so builds lack its files",
                    "run `rocm-sdk init` once in this Python environment", site)};
  }
  return {note(Code::pip_devel_missing, "this is the pip SDK's core, which runs programs; building needs rocm[devel]",
               "install rocm[devel] with pip, then run `rocm-sdk init`", root)};
}

}  // namespace rocmprobe
