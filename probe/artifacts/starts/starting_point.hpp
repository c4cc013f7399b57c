// A program, a library or a Python package, with the process that it loads.
#pragma once

#include "artifacts/process/load_failures.hpp"

namespace rocmprobe {

// A Python package that is for something other than ROCm, or than its environment.
struct Mismatch {
  enum Kind { torch_for_cuda, torch_for_cpu, code_for_cuda, module_for_other_python, interpreter_gone };
  Kind kind;
  std::string what;      // PyTorch's version, the file, or the interpreter
  std::string detail{};  // the CUDA library that it needs, or the environment's version of Python
};

struct StartingPoint {
  enum Kind { named, in_folder, package };
  std::string name;
  Kind kind = named;
  std::size_t path = 0;  // which PATH gave it
  Process process{};
  LoadFailures failures{};
  std::optional<Mismatch> mismatch{};  // in place of a process
};

inline bool is_refused(const StartingPoint& start) { return any_of(start.failures, stops_loading); }

// A file, and the PATH that it lies in.
struct LooseFile {
  LoadedFile loaded;
  std::size_t path = 0;
};

struct StartingPoints {
  Strings paths;
  std::vector<StartingPoint> all{};
  std::vector<StartingPoint> spares{};  // that cannot be loaded, and that a program can be expected to do without
  std::vector<LooseFile> loose_code{};  // in the folders; nothing shows whether it is loaded
  Strings kernel_folders{};             // whose library is not there, and so may be linked into a program
  Strings dead_links{};                 // with the name of a binary
  std::map<std::string, std::string> library_folders{};  // for each library in the folders, the first that has it
  std::set<std::string> ignored_files{};
};

}  // namespace rocmprobe
