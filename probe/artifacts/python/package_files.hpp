// Which of a package's binaries Python would load.
#pragma once

#include "artifacts/python/search_path.hpp"
#include "artifacts/starts/path_reading.hpp"

namespace rocmprobe {

using LoadedFiles = std::vector<LoadedFile>;

struct PackageFiles {
  PythonPackage package;
  FolderContents contents;  // its binaries are labelled from the package's name on
};

std::vector<PackageFiles> read_packages(const PathReading& reading, const std::vector<PythonPackage>& packages);

std::vector<const LoadedFile*> binaries_of(const std::vector<PackageFiles>& packages);

// Libraries that a package's Python code opens before its modules.
struct Preloads {
  LoadedFiles libraries{};
  SymbolScope scope = SymbolScope::local;
};
// What `import torch` opens. PyTorch also ships tests and libraries that nothing loads.
std::pair<Preloads, LoadedFiles> torch_entries(const PackageFiles& torch);
// Those that its Python code names, and so may open.
Preloads named_in_its_code(const Machine& machine, const PackageFiles& package);

// Whether its name says that it is a module for another version of Python.
bool is_for_other_python(const LoadedFile& binary, const std::string& version);
// Leaves out such modules where the package also has one for this version.
void drop_modules_for_other_pythons(PackageFiles& package, const std::string& version);

// The first of CUDA's libraries that it needs, or empty.
std::string cuda_library_of(const InstalledFile& file);
struct CudaCode {
  Mismatch mismatch;
  bool is_imported;  // and else it may be one backend among others
};
// If it has binaries for CUDA, and none for HIP.
std::optional<CudaCode> cuda_mismatch(const PackageFiles& package);
// If it is PyTorch, and was not built for ROCm.
std::optional<Mismatch> torch_mismatch(const Machine& machine, const PythonPackage& package);

}  // namespace rocmprobe
