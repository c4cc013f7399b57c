// The binaries in a tree, with the references between them resolved.
#pragma once

#include "artifacts/binary.hpp"
#include "artifacts/kernel_folder.hpp"
#include "artifacts/tree.hpp"

namespace rocmprobe {

struct InventoryRoot {
  std::string name;
  std::string prefix;  // of its members' names
  std::size_t ignored_files = 0;
  bool is_ignored = false;  // as a whole
};

struct Inventory {
  std::vector<InventoryRoot> roots;
  Binaries binaries;  // only those that concern GPU code, or have a problem
  std::size_t files_seen = 0;
  Strings broken_links;
  Strings host_only_packages;  // those with binaries and no GPU code, beside others that have some
  std::vector<KernelFolder> kernel_folders;
};

// Leaves out the files that the globs match.
Inventory take_inventory(const Tree& tree, const Strings& ignored);

// How a path below a PATH is shown.
std::string shown_name_in(const InventoryRoot& root, std::string_view path);

// The bytes of GPU code for each target, in the order of the table.
using Sizes = std::vector<std::pair<TargetId, std::uint64_t>>;
Sizes sizes_of(const std::vector<const Binary*>& binaries);

struct Totals {
  Sizes sizes;
  std::size_t bundles = 0;
  std::size_t code_objects = 0;
  std::size_t files = 0;
  std::size_t kernels = 0;
  std::size_t ignored_files = 0;
};
Totals totals_of(const Inventory& inventory);

}  // namespace rocmprobe
