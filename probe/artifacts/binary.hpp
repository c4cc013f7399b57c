#pragma once

#include "core/library_table.hpp"
#include "formats/contents.hpp"

namespace rocmprobe {

// What one kpack archive has of a library, for one target.
struct KpackPart {
  std::string archive;
  TargetId target;
  std::size_t bundles = 0;
};

// The kpack archives that were found for a library.
struct KpackLinks {
  std::vector<KpackPart> parts;
  std::vector<KpackPart> misnamed;  // in archives that the loader does not open for that target
  bool may_have_more = false;       // in archives that ship separately
  bool follows_variables = false;   // those of the runtime, which name other archives, were looked for too
};

// A file as it is judged. A static library has the bundles of its members, and a kpack library those of its archives.
struct Binary {
  std::string name;      // as shown: w.whl!pkg/lib.so
  std::size_t root = 0;  // which PATH it came from
  // Below that PATH, with `into_package` after each container: its own, and then those of the links to it. Its own is
  // empty if it is the PATH.
  Strings paths;
  std::string location;  // on disk; empty if it is in a container
  Contents contents;
  std::vector<Unreadable> problems{};
  KpackLinks kpack{};
  std::size_t runtime = 0;             // where several HIP runtimes were found, the one that loads it
  bool is_linked_for_any_gpu = false;  // a file that is not named for a GPU is known to need it
  LibraryRole role{};
};
using Binaries = std::vector<Binary>;

}  // namespace rocmprobe
