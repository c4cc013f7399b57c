// The binaries in a tree, with the references between them resolved.
#pragma once

#include "artifacts/binary.hpp"
#include "artifacts/tree.hpp"

namespace rocmprobe {

struct Inventory {
  Strings paths;
  Binaries binaries;  // only those that concern GPU code, or have a problem
  std::size_t files_seen = 0;
  std::size_t unsupported_archives = 0;
  Strings broken_links;  // those with a binary's name
};

Inventory take_inventory(const Tree& tree);

struct Totals {
  Strings archs;
  std::size_t bundles = 0;
  std::size_t code_objects = 0;
  std::size_t files = 0;
  std::size_t kernels = 0;
};
Totals totals_of(const Inventory& inventory);

}  // namespace rocmprobe
