// An environment's interpreter as the host of its packages. Nothing is lent from one package to another, but what
// PyTorch has loaded.
#pragma once

#include "artifacts/python/package_files.hpp"

namespace rocmprobe {

// What a library comes to when it is opened by itself.
struct Trial {
  bool uses_hip = false;  // never one that needs CUDA
  bool is_complete = true;
  bool matters = false;  // it brings GPU code, or misses a library that uses HIP
};

class Interpreter {
 public:
  // `program`, if it is not null, takes its place. Where there is neither, `sample` tells the kind of machine.
  Interpreter(LoadTools& tools, const PythonEnvironment& environment, std::vector<PythonPackage> packages,
              const Loader* program, const LoadedFile& sample);

  // Returns the process with PyTorch as its starting point. From then on, that is the host.
  Loader import_torch(const PackageFiles& torch);
  // `first` are opened before the others, by the package's own code.
  [[nodiscard]] Loader with_package(const PythonPackage& package, const LoadedFiles& libraries,
                                    const Preloads& first = {}) const;
  // As it is when it comes to open a library in that folder.
  [[nodiscard]] Loader host_in(const std::string& folder) const;

  [[nodiscard]] bool may_open(const LoadedFile& binary) const;
  Trial trial_of(const LoadedFile& library, const LibraryNames& names);
  // The version of the HIP runtime that it has, or that it would have with that library.
  std::optional<Version> hip_version(const LoadedFile* library = nullptr);

 private:
  LoadTools& tools_;
  std::vector<PythonPackage> packages_;
  Loader host_;
};

}  // namespace rocmprobe
