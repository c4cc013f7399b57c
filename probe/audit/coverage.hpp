// Which architectures the GPU code serves.
#pragma once

#include "artifacts/inventory.hpp"

namespace rocmprobe {

// What is judged as one: a binary, or all the single-processor code object files of one PATH.
struct Unit {
  std::string name;
  bool is_pool = false;
  Bundles bundles;       // a pool has one
  bool is_whole = true;  // false if some of it could not be read
  KpackLinks kpack;
};
std::vector<Unit> units_of(const Inventory& inventory);

enum class Cover { full, partial, none, unknown };

struct Coverage {
  Cover cover = Cover::full;
  std::size_t bundles = 0;  // how many serve the GPU
  std::size_t first_gap = 0;
};
Coverage coverage_of(const Unit& unit, const TargetId& gpu);
// Whether that is a definite failure.
bool is_gap(const Unit& unit, const Coverage& coverage, bool allow_partial);

}  // namespace rocmprobe
