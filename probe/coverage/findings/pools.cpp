#include <algorithm>

#include "coverage/findings/by_cause.hpp"
#include "coverage/holding.hpp"

namespace rocmprobe {
namespace {

// Files for the other states of xnack and sramecc may lie beside it.
bool has_processor(const Binary& file, const std::string& processor) {
  const TargetIds held = targets_in(file.contents.bundles);
  return any_of(held, [&processor](const TargetId& id) { return can_load({id.processor}, {processor}); });
}

}  // namespace

Findings pool_file_findings(const Inventory& inventory, const UnitFits& fits) {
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
    for (const Fit& fit : fits.fits) {
      const TargetId& target = fit.gpu;
      if (is_named(file) ? file.named_for == target.processor && !has_processor(binary, target.processor)
                         : are_unnamed_for_all && holding_of(inventory, file.binary, target).bundles == 0)
        lacking.push_back(to_string(target));
    }
    if (lacking.empty()) continue;
    const std::string cause = "has no code for " + in_words(lacking, "or") +
                              (is_named(file) ? ", though it is named for that"
                                              : ", and unlike the files beside it is not named for one architecture");
    const char* fix = is_named(file) ? "build it for the architecture in its path"
                                     : "if every GPU loads it, build it for them all; else leave it out with --ignore";
    findings.push_back(
        about_file(warning(Code::pool_file_incomplete, binary.name + " " + cause, fix), binary.name, lacking, cause));
  }
  return findings;
}

}  // namespace rocmprobe
