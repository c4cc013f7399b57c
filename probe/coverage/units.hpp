// What is judged as one: a binary, a pool of files that each serve some of the GPUs, or a kernel folder.
#pragma once

#include "artifacts/inventory.hpp"
#include "core/arch_names.hpp"

namespace rocmprobe {

enum class UnitKind { binary, code_objects, libraries };

struct UnitFile {
  std::size_t binary = 0;   // in the inventory
  std::string named_for{};  // the architecture that its path names, below the pool's folder; may be empty
};

struct Unit {
  UnitKind kind = UnitKind::binary;
  std::string name;  // a file's, a folder's, or a pattern such as lib/libconv_*.so
  std::vector<UnitFile> files;
  bool is_whole = true;  // false if some of it could not be read
  const LibraryRow* library = nullptr;
  std::optional<std::size_t> kernel_folder{};  // in the inventory; it is judged by its index, and not as a pool
  LibraryRole role{};
};

inline bool is_optional(const Unit& unit) { return is_optional(unit.library, unit.role); }
inline bool is_spared(const Unit& unit) { return is_spared(unit.library, unit.role); }

// Only what is in one package is looked at, so that libraries of two packages never make a pool.
ArchInName arch_in_library_path(const std::string& path);

std::vector<Unit> units_of(const Inventory& inventory);

// Its name, and for a pool how many files it has.
std::string describe(const Unit& unit);

}  // namespace rocmprobe
