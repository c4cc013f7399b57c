#include "coverage/findings/by_cause.hpp"

namespace rocmprobe {
namespace {

Finding kpack_doubt(const std::string& name, const Strings& archs, const std::string& cause, const std::string& fix) {
  return about_file(undecided(Code::file_unreadable, name + " " + cause, fix), name, archs, cause);
}

void add_kpack_doubts(const CoverageView& view, const UnitFits& fits, Findings& findings) {
  const std::string& name = fits.unit.name;
  Strings elsewhere;
  Strings misnumbered;
  for (const Fit* doubt : fits_with(fits, Status::unknown, view.standard)) {
    const Binary& library = view.inventory.binaries[doubt->holding.binary];
    const std::string target = to_string(doubt->gpu);
    if (doubt->holding.cover == Cover::partial && library.contents.kpack_reference) misnumbered.push_back(target);
    if (doubt->holding.cover != Cover::elsewhere) continue;
    const KpackPart* misnamed =
        first_of(library.kpack.misnamed, [doubt](const KpackPart& part) { return can_load(part.target, doubt->gpu); });
    if (misnamed == nullptr) {
      elsewhere.push_back(target);
      continue;
    }
    findings.push_back(kpack_doubt(
        name, {target}, "has " + target + " only in " + misnamed->archive + ", which the loader does not open for it",
        "put " + to_string(misnamed->target) + " in that archive's name, or audit the wheel that has such a one"));
  }
  if (!elsewhere.empty()) {
    findings.push_back(kpack_doubt(name, elsewhere,
                                   "may have " + in_words(elsewhere) + " in a kpack archive that ships separately",
                                   "audit it together with the wheel that holds that archive"));
  }
  if (!misnumbered.empty()) {
    findings.push_back(kpack_doubt(
        name, misnumbered,
        "has " + in_words(misnumbered) +
            " for only some source files, and the kpack splitter may have given that code to the wrong ones",
        "build every source file for it, or audit the library before it is split"));
  }
}

bool stops_at_first_archive(const Version& hip) { return hip < Version{7, 15}; }

// The archive that the loader opens first for this GPU.
const KpackPart* first_opened(const KpackLinks& links, const TargetId& gpu) {
  const auto rank = [&gpu](const TargetId& id) {
    return (id.processor == gpu.processor ? 4 : 0) + (id.xnack != FeatureState::any ? 1 : 0) +
           (id.sramecc != FeatureState::any ? 1 : 0);
  };
  const KpackPart* first = nullptr;
  for (const KpackPart& part : links.parts) {
    if (can_load(part.target, gpu) && (first == nullptr || rank(part.target) > rank(first->target))) first = &part;
  }
  return first;
}

}  // namespace

Findings kpack_findings(const CoverageView& view, const UnitFits& fits) {
  const Inventory& inventory = view.inventory;
  Findings findings;
  add_kpack_doubts(view, fits, findings);
  for (const UnitFile& file : fits.unit.files) {
    const Binary& library = inventory.binaries[file.binary];
    for (const Fit& fit : fits.fits) {
      const TargetId& target = fit.gpu;
      const KpackPart* first = first_opened(library.kpack, target);
      if (first == nullptr || first->bundles >= holding_of(inventory, file.binary, target).registered) continue;
      const std::string cause = "has code for " + to_string(target) + " that " + first->archive +
                                " lacks, and ROCm 7.14's loader looks no further than that archive";
      const Finding finding =
          unmet(Code::kpack_shadowed, library.name + " " + cause,
                "remove that archive or make it complete, or require a ROCm whose loader goes on to the next");
      const bool fails = (fit.runtime.hip && stops_at_first_archive(*fit.runtime.hip)) ||
                         any_of(view.question.for_hip, stops_at_first_archive);
      findings.push_back(
          about_file(fails ? finding : at_level(finding, Level::warning), library.name, {to_string(target)}, cause));
    }
  }
  return findings;
}

}  // namespace rocmprobe
