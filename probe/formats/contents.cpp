#include "formats/contents.hpp"

namespace rocmprobe {

Contents loose_code(Bundles bundles) {
  Contents contents;
  contents.bundles = std::move(bundles);
  return contents;
}

bool concerns_gpu_code(const Contents& contents) {
  return !contents.bundles.empty() || contents.is_debug || contents.kpack_reference || contents.kpack_archive;
}

TargetIds targets_in(const Bundles& bundles) {
  TargetIds targets;
  for (const Bundle& bundle : bundles) {
    for (const CodeObject& object : bundle.objects) targets.push_back(object.id);
  }
  return in_table_order(std::move(targets));
}

}  // namespace rocmprobe
