#include <algorithm>

#include "coverage/findings/by_cause.hpp"
#include "coverage/holding.hpp"

namespace rocmprobe {

Findings pool_file_findings(const Inventory& inventory, const UnitFits& fits, Standard standard) {
  const Unit& pool = fits.unit;
  Findings findings;
  if (pool.kind != UnitKind::code_objects) return findings;
  const auto is_named = [](const UnitFile& file) { return !file.named_for.empty(); };
  const auto named = static_cast<std::size_t>(std::count_if(pool.files.begin(), pool.files.end(), is_named));
  // Such as hipBLASLt's hipblasltTransform.hsaco.
  const bool are_unnamed_for_all = 2 * named >= pool.files.size();
  for (const UnitFile& file : pool.files) {
    const Binary& binary = inventory.binaries[file.binary];
    Strings lacking;
    bool is_error = false;
    for (const Fit& fit : fits.fits) {
      const TargetId& target = fit.gpu;
      const bool lacks_it = is_named(file)
                                ? belies_its_name(inventory, file, target.processor)
                                : are_unnamed_for_all && holding_of(inventory, file.binary, target).bundles == 0;
      if (!lacks_it) continue;
      lacking.push_back(to_string(target));
      is_error =
          is_named(file) && fit.lack == Lack::file_named_for_it && verdict_of(fit, standard).of_code == Status::missing;
    }
    if (lacking.empty()) continue;
    const std::string cause = "has no code for " + in_words(lacking, "or") +
                              (is_named(file) ? ", though it is named for that"
                                              : ", and unlike the files beside it is not named for one architecture");
    const char* fix = is_named(file) ? "build it for the architecture in its path"
                                     : "if every GPU loads it, build it for them all; else leave it out with --ignore";
    findings.push_back(
        about_file((is_error ? unmet : warning)(Code::pool_file_incomplete, binary.name + " " + cause, fix, {}),
                   binary.name, lacking, cause));
  }
  return findings;
}

}  // namespace rocmprobe
