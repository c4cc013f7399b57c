// ROCm's libraries in an install, by the names of their files. docs/reference/libraries.md gives the order of the
// search.
#pragma once

#include <map>

#include "core/library_table.hpp"
#include "core/version.hpp"
#include "host/file_search.hpp"
#include "machine/install/search.hpp"

namespace rocmprobe {

struct InstalledLibrary {
  std::string name;
  const LibraryRow* row = nullptr;
  std::optional<WrittenVersion> version{};  // a file's name gives only two parts
  std::string version_source{};
  // Each is empty if it was not found.
  std::string library{};
  std::string include_dir{};
  std::string package{};  // the folder of its CMake package
  bool is_only_headers = false;
};

// "rocBLAS 5.2.0".
std::string describe(const InstalledLibrary& library);

// "rocblas" for rocBLAS, roc::rocblas or librocblas.so. Refuses what is no library's name.
std::string library_name(std::string_view text, const std::string& origin);
// The distinct names in a list. Refuses an empty one.
Strings library_names(const GivenText& list);

// It lists each folder once. It points to the machine.
class LibrarySearch {
 public:
  LibrarySearch(const Machine& machine, Install install);
  LibrarySearch(const LibrarySearch&) = delete;
  LibrarySearch& operator=(const LibrarySearch&) = delete;

  std::optional<InstalledLibrary> find(const std::string& name);
  // The error for a library that find() did not find.
  [[nodiscard]] Finding absence_of(const std::string& name) const;
  // Of all that may be one of ROCm's: in a shared prefix such as /usr, most are not.
  Strings candidates();
  // In which its libraries find one another.
  Strings folders();
  // Of the places that could not be read so far.
  [[nodiscard]] Findings warnings() const;

 private:
  struct Prefix {
    std::map<std::string, std::string> libraries;
    std::map<std::string, std::string> packages;
  };
  const Prefix& listed(const std::string& prefix);
  void add_parts(const std::string& prefix, InstalledLibrary& library);

  Faults faults_;
  FileSearch files_;
  Install install_;
  Strings users_prefixes_;
  Strings own_prefixes_;
  std::map<std::string, Prefix> listed_;
};

}  // namespace rocmprobe
