#pragma once

#include "formats/contents.hpp"

namespace rocmprobe {

// The kpack archives that were found for a library.
struct KpackLinks {
  TargetIds targets;
  bool may_have_more = false;  // in archives that ship separately
};

// A file as it is judged. A static library has the bundles of its members, and a kpack library those of its archives.
struct Binary {
  std::string name;
  std::string location;
  std::size_t root = 0;  // which PATH it came from
  Contents contents;
  std::vector<Unreadable> problems;
  KpackLinks kpack;
};
using Binaries = std::vector<Binary>;

}  // namespace rocmprobe
