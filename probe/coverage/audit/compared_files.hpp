// The files of one release, as --baseline compares them.
#pragma once

#include "core/arch_names.hpp"
#include "coverage/units.hpp"

namespace rocmprobe {

// Files whose paths differ only by an architecture are compared as one, so that code may move between them.
struct ComparedFiles {
  std::vector<Unit> units;
  Strings paths;
};
ComparedFiles compared_files_of(const Inventory& inventory);

template <class IsWanted>
ComparedFiles files_where(const ComparedFiles& all, IsWanted is_wanted_path) {
  ComparedFiles wanted;
  for (std::size_t i = 0; i < all.units.size(); ++i) {
    if (!is_wanted_path(all.paths[i])) continue;
    wanted.units.push_back(all.units[i]);
    wanted.paths.push_back(all.paths[i]);
  }
  return wanted;
}

ArchInName compared_path(const Inventory& inventory, std::size_t root, const std::string& path);

// Those of its files with GPU code, and then those of its other binaries.
Strings paths_of_binaries(const Inventory& inventory, const ComparedFiles& compared);

// Leaves out the packages of which there is a later version too.
ComparedFiles without_replaced_packages(const Inventory& inventory, const ComparedFiles& all);

// The package that a compared path leads through. Empty for a file that is in none.
std::string package_in(const std::string& path);

// The counterpart of each file in `before`.
std::vector<std::optional<std::size_t>> pair_files(const Inventory& old, const ComparedFiles& before,
                                                   const Inventory& now, const ComparedFiles& after);

// A file that was not found may be in a package or a folder that could not be read.
bool has_unread_container(const Inventory& inventory);

}  // namespace rocmprobe
