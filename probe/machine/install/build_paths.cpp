#include "machine/install/build_paths.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

std::string package_folder(const Machine& machine, const Install& install, const std::string& package) {
  for (const std::string& part : install_parts(install)) {
    for (const std::string& libraries : library_folders(machine, part)) {
      std::string folder = join_path(libraries, "cmake/" + package);
      if (exists(machine, join_path(folder, package + "-config.cmake"))) return folder;
    }
  }
  return {};
}

}  // namespace

std::string compiler_folder(const Machine& machine, const Toolchain& toolchain) {
  const Machine& where = toolchain.runnable ? Machine{} : machine;
  const auto real = toolchain.compiler.empty() ? std::nullopt : real_path(where, toolchain.compiler);
  if (!real) return {};
  for (const std::string& folder : {parent_path(toolchain.compiler), parent_path(*real)}) {
    if (real_path(where, join_path(folder, "clang++")) == real) return folder;
  }
  // amdclang++ starts the clang++ beside it.
  return exists(where, join_path(parent_path(*real), "clang++")) ? parent_path(*real) : "";
}

BuildPaths find_build_paths(const Machine& machine, const Install& install, const Toolchain& toolchain) {
  BuildPaths paths;
  if (toolchain.runnable) paths.compiler = toolchain.compiler;
  if (!is_live(machine)) return paths;
  paths.compiler_folder = compiler_folder(machine, toolchain);
  paths.flags = toolchain_flags(toolchain);
  for (const std::string& part : install_parts(install)) {
    if (part != "/usr") paths.prefixes.push_back(part);
  }
  paths.hip_root = toolchain.hip_root;
  paths.hip_package = package_folder(machine, install, "hip");
  paths.hip_language_package = package_folder(machine, install, "hip-lang");
  return paths;
}

}  // namespace rocmprobe
