// Following needed libraries by the rules of glibc's dynamic loader. Nothing is run or loaded.
#pragma once

#include "artifacts/process/installed_files.hpp"

namespace rocmprobe {

// A file of the right name that the loader passes over.
struct NearMiss {
  enum Kind { unreadable, for_another_machine, not_in_cache };
  Kind kind;
  std::string path;
  std::optional<Fault> fault{};
};

// A library that a file needs.
struct Dependency {
  std::string name;
  std::optional<std::size_t> file{};    // in the process; nothing if it is not found
  std::optional<NearMiss> near_miss{};  // then, the first
  Strings missing_versions{};
};

inline bool is_broken(const Dependency& need) { return !need.file || !need.missing_versions.empty(); }

struct LoadedFile {
  InstalledFilePtr file;
  std::string path;                     // as the loader has it, with links left as they are
  std::string name;                     // as it is shown
  std::optional<std::size_t> loader{};  // the file that first needed it
  std::vector<Dependency> needs{};
  bool is_ignored = false;
};

// What one PATH loads: its starting points, and then what they need, breadth first.
struct Process {
  std::string name;
  bool is_folder = false;
  std::vector<LoadedFile> files{};
  std::string missing_interpreter{};
};

// A program, or a library. `own_folders` come just before the system's.
Process load_file(InstalledFiles& files, const std::string& path, const Strings& own_folders = {});

// Where the loader finds nothing, these files' own libraries count, and then those that `beside` has loaded.
// A library that uses HIP counts even before the system's, since Python has usually loaded it already. If the search
// leads any of these files to it, it counts before every other.
Process load_together(InstalledFiles& files, const std::string& name, std::vector<LoadedFile> members,
                      const std::vector<Process>& beside);

}  // namespace rocmprobe
