#include "machine/install/layout.hpp"

#include "host/path.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

// Up to ROCm 5, HIP has a folder of its own in the install, and HIP_PATH names that.
bool is_old_hip_folder(const FileSearch& files, const std::string& folder) {
  return file_name(folder) == "hip" && has_version_file(files, parent_path(folder), Component::rocm);
}

Strings with_version_files(const FileSearch& files, const Strings& folders) {
  Strings installs;
  for (const std::string& folder : folders) {
    const auto real = files.real_folder(folder);
    if (!real || !has_version_file(files, *real)) continue;
    add_distinct(installs, is_old_hip_folder(files, *real) ? parent_path(*real) : *real);
  }
  return installs;
}

Strings versioned_cores(const FileSearch& files, const std::string& folder) {
  Strings cores;
  for (const std::string& path : files.find_paths(folder, "core-*")) {
    if (parse_version(file_name(path).substr(5))) cores.push_back(path);  // not core-asan-7.13
  }
  cores = with_version_files(files, cores);
  // The outer folder's bin or include, linked into one of them, chooses as a `core` link does.
  for (const char* name : {"bin", "include", "lib"}) {
    const auto linked = cores.size() > 1 ? files.real_path(join_path(folder, name)) : std::nullopt;
    if (linked && is_member(cores, parent_path(*linked))) return {parent_path(*linked)};
  }
  return cores;
}

}  // namespace

Strings installs_at(const FileSearch& files, const std::string& folder) {
  if (!files.is_folder(folder)) return {};
  Strings installs = with_version_files(files, {join_path(folder, "core")});
  if (installs.empty()) installs = versioned_cores(files, folder);
  return installs.empty() ? with_version_files(files, {folder}) : installs;
}

Strings installs_matching(const FileSearch& files, const std::string& folder, std::string_view pattern) {
  Strings installs;
  for (const std::string& path : files.find_paths(folder, pattern)) {
    for (const std::string& install : installs_at(files, path)) add_distinct(installs, install);
  }
  return installs;
}

Strings site_folders(const FileSearch& files, const std::string& prefix) {
  Strings sites = os_of(files.machine()) == Os::windows ? Strings{join_path(prefix, windows_site)} : Strings{};
  for (const std::string library : {"lib", "lib64", "local/lib"}) {
    for (const std::string& python : files.find_paths(prefix, library + "/python*")) {
      for (const char* site : {"dist-packages", "site-packages"}) sites.push_back(join_path(python, site));
    }
  }
  return sites;
}

Strings pip_install_in(const FileSearch& files, const std::string& site) {
  Strings core;
  Strings devel;
  for (const std::string& path : files.find_paths(site, "_rocm_sdk_*")) {
    const std::string name = file_name(path);
    if (starts_with(name, "_rocm_sdk_core")) core.push_back(path);
    if (starts_with(name, "_rocm_sdk_devel") && !files.names_in(path).empty()) devel.push_back(path);
  }
  devel = with_version_files(files, devel);
  return devel.empty() ? with_version_files(files, core) : devel;
}

Strings pip_installs(const FileSearch& files, const std::string& prefix) {
  Strings installs;
  for (const std::string& site : site_folders(files, prefix)) {
    for (const std::string& install : pip_install_in(files, site)) add_distinct(installs, install);
  }
  return installs;
}

Strings installs_holding(const FileSearch& files, const std::string& start, int deepest) {
  std::string folder = files.real_path(start).value_or("/");
  for (int level = 0; level < deepest && !is_root(folder); ++level, folder = parent_path(folder)) {
    // The pip SDK keeps the compiler in its core, and builds need the development part beside it.
    if (starts_with(file_name(folder), "_rocm_sdk_")) return pip_install_in(files, parent_path(folder));
    if (Strings installs = with_version_files(files, {folder}); !installs.empty()) return installs;
  }
  return {};
}

Strings installs_around(const FileSearch& files, const std::string& file) {
  return installs_holding(files, parent_path(files.real_path(file).value_or("/")));
}

Message why_no_install(const Machine& machine, const std::string& folder) {
  const Found<FileStatus> status = look_at(machine, folder);
  if (status.error()) return status.why_not(folder);
  if ((*status).kind != FileKind::folder) return "is not a folder";
  if (file_name(folder) == "torch") return "is PyTorch's own folder, and cannot build anything";
  return "holds no ROCm or HIP version file";
}

Findings pip_findings(const FileSearch& files, const std::string& root) {
  if (!starts_with(file_name(root), "_rocm_sdk_core")) return {};
  const std::string site = parent_path(root);
  if (!is_member(pip_install_in(files, site), root)) return {};
  if (!files.find_paths(site, "rocm_sdk_devel*").empty()) {
    return {warning(Code::pip_devel_packed, "rocm[devel] is installed but not yet unpacked, so builds lack its files",
                    "run `rocm-sdk init` once in this Python environment", site)};
  }
  return {note(Code::pip_devel_missing, "this is the pip SDK's core, which runs programs; building needs rocm[devel]",
               "install rocm[devel] with pip, then run `rocm-sdk init`", root)};
}

}  // namespace rocmprobe
