// As the C++ compiler, hipcc compiles every source for the GPU too, whether or not it has any GPU code.
#pragma once

#include "build/project/compiles.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// Reads sources and all that they include, each file once.
class KernelSearch {
 public:
  KernelSearch();
  // False also if a source or a header is missing or empty, and the build may yet write it.
  bool is_host_only(const TargetCompiles& own, const std::string& source);

 private:
  struct Include {
    std::string name;
    bool is_quoted;
    bool is_code;           // and no part of a comment or a string
    bool is_unconditional;  // outside any #if but the file's guard
  };
  struct SourceFile {
    bool is_there = false;
    bool has_kernel = false;
    std::vector<Include> includes{};
  };
  const SourceFile& file_at(const std::string& path);
  // Nothing if it is in none of the folders, and empty for one of HIP's own, which define the signs of a kernel.
  std::optional<std::string> find_header(const std::string& name, const Strings& folders);

  std::map<std::string, SourceFile> files_;
  Strings of_environment_;  // folders of headers, which CMake leaves out of the compiler's own
};

// Removes each compile that is HIP only because of hipcc, names no architecture, and has no GPU code.
void remove_host_compiles(std::vector<TargetCompiles>& all);

// A note of how many of these targets' sources have no GPU code, and are compiled for the GPUs all the same.
Findings host_code_notes(const std::vector<const TargetCompiles*>& targets, std::size_t arch_count);

}  // namespace rocmprobe
