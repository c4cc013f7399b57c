// rocmprobe libs, and the libraries among the components of find_package(ROCmProbe)
#pragma once

#include "machine/install/libraries.hpp"
#include "machine/survey.hpp"

namespace rocmprobe {

enum class Served { listed, every_gpu, unknown };

struct LibraryReport {
  std::string name;
  std::optional<InstalledLibrary> installed{};
  Served served = Served::unknown;
  Strings archs{};
  std::optional<Finding> error{};  // why it is not there, or which GPUs it serves is unknown
};

struct LibsResult {
  std::vector<LibraryReport> libraries;
  Findings findings;
  Findings gaps{};  // the GPUs that a library serves only in part
};

// With no name, all that the install has. The findings are only warnings on its folders.
LibsResult describe_libraries(const Survey& survey, const Strings& names);
using DescribeLibraries = LibsResult (*)(const Survey& survey, const Strings& names);

LibsResult run_libs(const Options& options, const Strings& names);

}  // namespace rocmprobe
