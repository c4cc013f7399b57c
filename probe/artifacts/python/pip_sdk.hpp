// ROCm's pip SDK, whose libraries a package's Python code opens by their paths.
#pragma once

#include "artifacts/process/loader.hpp"
#include "artifacts/python/search_path.hpp"

namespace rocmprobe {

inline constexpr std::string_view sdk_prefix = "_rocm_sdk_";
inline constexpr std::string_view sdk_libraries = "_rocm_sdk_libraries";
// It has only links to the others' files, and Python loads nothing from it.
inline constexpr std::string_view sdk_development_tree = "_rocm_sdk_devel";

// The SDK's package that this path lies in, or empty.
std::string sdk_package_holding(std::string_view path);

// A plugin's part for one GPU, which is opened only there.
inline bool is_extra_for_one_gpu(std::string_view path) { return contains(path, "/arch_content/"); }

// If the package has a _rocm_init.py, opens the libraries that it names, and lends the SDK's others.
void preload_sdk(InstalledFiles& files, const std::vector<PythonPackage>& all, const std::string& package,
                 Loader& loader);
// Ends that loan. With a package of libraries for each family of GPUs, it opens the others' copies of what was taken.
void end_sdk_loan(InstalledFiles& files, const std::vector<PythonPackage>& all, Loader& loader);

}  // namespace rocmprobe
