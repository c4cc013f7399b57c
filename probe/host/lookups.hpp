// The questions that a search asks the kernel about a path, and a store of the answers. The steps of a search come back
// to the same few folders, and on a network file system each question is a round trip.
#pragma once

#include <map>
#include <system_error>

#include "host/machine.hpp"

namespace rocmprobe {

struct EntryMode {
  unsigned mode = 0;  // the type and permissions, as in stat
  std::error_code error;
};

struct ResolvedPath {
  std::string path;
  std::error_code error;
};

struct Listing {
  Strings names;
  std::error_code error;
};

// For one thread, and only while nothing is run or waited for that could change the files.
struct Lookups {
  std::map<std::string, EntryMode> modes;
  std::map<std::string, Listing> listings;
};

inline Machine remembering(Machine machine, Lookups& lookups) {
  machine.lookups = &lookups;
  return machine;
}

// These take a path of this machine, even if `machine` has a sysroot.
// A link is not followed.
EntryMode look_up_mode(const Machine& machine, const std::string& path);
ResolvedPath look_up_real_path(const Machine& machine, const std::string& path);
// The names that match the glob, in no order.
Listing look_up_names(const Machine& machine, const std::string& path, const std::string& glob);

}  // namespace rocmprobe
