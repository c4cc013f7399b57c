// The packages that an environment's interpreter would import.
#pragma once

#include "artifacts/python/environment.hpp"

namespace rocmprobe {

struct PythonPackage {
  std::string name;
  std::string path;  // a folder, or the file of a compiled module
};

// A .pth file, or a link in a site, that leads to no package because its place is not there.
struct LostPackages {
  std::string path;
  std::string place{};  // empty for a link
};

struct PythonPackages {
  std::vector<PythonPackage> found;
  std::vector<LostPackages> lost;
};

// Those of PYTHONPATH, its sites, its .pth files and editable installs, and the user's and the system's sites where
// they count. A package that an earlier one hides is left out.
PythonPackages packages_of(const Machine& machine, const PythonEnvironment& environment, Faults& faults);
// Null if there is none.
const PythonPackage* package_holding(const std::vector<PythonPackage>& packages, const std::string& folder);

// The texts between quotes in some Python code.
Strings python_strings(std::string_view code);

}  // namespace rocmprobe
