#include "formats/contents.hpp"

#include <algorithm>

namespace rocmprobe {

Contents loose_code(Bundles bundles) {
  Contents contents;
  contents.bundles = std::move(bundles);
  return contents;
}

bool concerns_gpu_code(const Contents& contents) {
  return !contents.bundles.empty() || contents.is_debug || contents.kpack_reference || contents.kpack_archive;
}

Strings targets_in(const Bundles& bundles) {
  Strings targets;
  for (const Bundle& bundle : bundles) {
    for (const CodeObject& object : bundle.objects) add_distinct(targets, to_string(object.id));
  }
  std::sort(targets.begin(), targets.end(), natural_less);
  return targets;
}

}  // namespace rocmprobe
