// What is particular to each of ROCm's libraries. A library that has no row is judged by its GPU code alone.
#pragma once

#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace rocmprobe {

// Where a library's kernels are, besides any in its own file.
enum class KernelStore {
  none,
  headers,   // it is only headers, so its kernels are in its users
  run_time,  // it compiles them as it runs, so its own file says nothing
  tensile,   // a folder with an index for each GPU
  packs      // a folder with a subfolder for each GPU or family
};

struct LibraryRow {
  std::string_view name;  // in lower case, as its CMake package is named
  std::string_view title;
  KernelStore kernels = KernelStore::none;
  bool is_optional = false;               // its users go on without it, on a GPU that it lacks
  std::string_view file{};                // after "lib", where that is not its name
  std::string_view headers{};             // its folder in include/, where that is not its name
  std::string_view folder_variable{};     // names its kernel folder
  std::string_view folders{};             // from its own folder, the first that exists; the last is the usual one
  std::optional<unsigned> named_since{};  // from this major on, its file's first two numbers are its version
  bool needs_matrix = false;              // it works only on GPUs that have matrix instructions
  std::string_view gpu_header{};          // in include/: it tests for each GPU that the library supports
};

inline bool compiles_at_run_time(const LibraryRow* row) {
  return row != nullptr && row->kernels == KernelStore::run_time;
}

const std::vector<LibraryRow>& library_table();
// Each gives nullptr if there is no row.
const LibraryRow* library_named(std::string_view name);
const LibraryRow* library_of_file(std::string_view path);

// "rocblas" for lib/librocblas.so.5, librocblas-3f2a91bc.so or rocblas.dll, in lower case. Empty for a program
// or a Python module.
std::string library_stem(std::string_view path);
// Also amdhip64_7.dll.
bool is_hip_runtime(std::string_view path);
// The runtime or its compiler, whose files have HIP's major version in their names.
inline bool is_part_of_hip(std::string_view path) { return is_hip_runtime(path) || library_stem(path) == "hiprtc"; }
inline bool is_of_rocm(std::string_view path) { return is_hip_runtime(path) || library_of_file(path) != nullptr; }

}  // namespace rocmprobe
