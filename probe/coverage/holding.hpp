// How much of some GPU code is for one GPU.
#pragma once

#include "coverage/loading.hpp"
#include "coverage/units.hpp"

namespace rocmprobe {

// From the worst to the best.
enum class Cover {
  none,
  partial,
  elsewhere,  // its kpack archive for the GPU is not here, and may be in a wheel that we were not given
  unknown,    // a file of its pool could not be read
  full
};

struct Holding {
  Cover cover = Cover::full;
  std::size_t binary = 0;       // the file that comes nearest
  std::size_t all_bundles = 0;  // of that file
  std::size_t bundles = 0;      // how many of them serve the GPU
  std::size_t first_gap = 0;
  std::size_t registered = 0;  // how many of those that serve it are not embedded
  bool has_registered_gap = false;
  bool is_only_embedded = false;  // it has code for the GPU, but none of its own kernels do
};
Holding holding_of(const Inventory& inventory, std::size_t binary, const TargetId& gpu, const Runtime& runtime = {});
Holding holding_of(const Inventory& inventory, const Unit& unit, const TargetId& gpu, const Runtime& runtime = {});

// Of a pool, a program loads those that it links, and the one that has the GPU.
std::vector<const Binary*> files_loaded_for(const Inventory& inventory, const Unit& unit, const Holding& holding);

// How closely the libraries of a pool that a program would pick for the GPU are named for it; 0 if none is.
std::size_t closest_name(const Unit& unit, const TargetId& gpu);

// Whether it is named for the processor, and has no code for it. Files for the other states of xnack and sramecc may
// lie beside it.
bool belies_its_name(const Inventory& inventory, const UnitFile& file, const std::string& processor);

// The targets of all its files, in the order of the table.
TargetIds targets_in(const Inventory& inventory, const Unit& unit);

}  // namespace rocmprobe
