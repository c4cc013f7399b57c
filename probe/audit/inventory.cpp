#include "audit/inventory.hpp"

#include <algorithm>

namespace rocmprobe {

Strings targets_in(const std::vector<Bundle>& bundles) {
  Strings targets;
  for (const Bundle& bundle : bundles) {
    for (const CodeObject& object : bundle.objects) add_distinct(targets, to_string(object.id));
  }
  std::sort(targets.begin(), targets.end(), natural_less);
  return targets;
}

}  // namespace rocmprobe
