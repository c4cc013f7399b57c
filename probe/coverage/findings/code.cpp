#include "coverage/findings/code.hpp"

#include <map>
#include <set>

#include "coverage/findings/by_cause.hpp"
#include "coverage/findings/kernels.hpp"
#include "coverage/findings/lacks.hpp"
#include "coverage/findings/rebuild_advice.hpp"

namespace rocmprobe {
namespace {

bool has_false_label(const Binary& file, const Fit& fit) {
  const Bundles& bundles = file.contents.bundles;
  return fit.holding.first_gap < bundles.size() && any_loads_on(bundles[fit.holding.first_gap].false_labels, fit.gpu);
}

bool has_dropped_code(const Binary& file) {
  return any_of(file.contents.bundles, [](const Bundle& bundle) { return bundle.flaw == Flaw::dropped; });
}

// Where the usual advice would not help.
std::optional<Message> particular_fix(const Binary& file, const Fit& gap) {
  if (has_dropped_code(file))
    return "link its -fgpu-rdc objects with hipcc or clang, and give that -fgpu-rdc --hip-link";
  if (has_false_label(file, gap))
    return "with -fgpu-rdc, give the same --offload-arch list when you compile each source file as when you link";
  if (file.kpack.follows_variables && !gap.runtime.settings.only_kpack_archives.empty())
    return "unset ROCM_KPACK_PATH, whose archives take the place of the library's own, or add those to it";
  return std::nullopt;
}

// Where to look for the gap. A kpack archive's numbers do not say.
std::string first_gap_in_words(const Inventory& inventory, const Unit& unit, const Fit& fit) {
  const Binary& file = inventory.binaries[fit.holding.binary];
  if (closest_name(unit, fit.gpu) > 0) return " (in " + file.name + ")";
  if (has_dropped_code(file)) return " (its link left out GPU code that was built with -fgpu-rdc)";
  if (has_false_label(file, fit)) return " (its entry of that name is empty, or is another GPU's code)";
  if (fit.holding.is_only_embedded) return " (only the code that it keeps in its data has that)";
  if (fit.holding.cover != Cover::partial || file.contents.kpack_reference) return {};
  if (!fit.holding.has_registered_gap) return " (code that it keeps in its data)";
  const std::string& member = file.contents.bundles[fit.holding.first_gap].member;
  return " (first: " + (member.empty() ? "number " + std::to_string(fit.holding.first_gap + 1) : member) + ")";
}

// One file of a pool has a finding of its own.
Fits missing_code(const UnitFits& fits, Standard standard) {
  Fits gaps = fits_with(fits, Status::missing, standard);
  erase_where(gaps, [](const Fit* gap) { return gap->lack == Lack::file_named_for_it; });
  return gaps;
}

// All that lack the same targets have one cause, and one rebuild fixes them.
struct SharedGap {
  TargetIds lacking;
  TargetIds held;
  bool is_partial = false;
  Message fix;
};
using SharedGaps = std::map<Strings, SharedGap>;

SharedGaps shared_gaps(const CoverageView& view, const Strings& chosen) {
  SharedGaps causes;
  for (const UnitFits& fits : view.coverage) {
    const Fits gaps = missing_code(fits, view.standard);
    if (gaps.empty() || fits.unit.kernel_folder) continue;
    SharedGap& cause = causes[to_strings(gpus_of(gaps))];
    cause.lacking = gpus_of(gaps);
    append(cause.held, fits.held);
    for (const Fit* gap : gaps) cause.is_partial = cause.is_partial || gap->holding.cover == Cover::partial;
  }
  for (auto& entry : causes) {
    SharedGap& cause = entry.second;
    cause.fix = (view.question.devices.empty()
                     ? ""
                     : "install a build that has " + in_words(processors_of(cause.lacking)) + ", or ") +
                rebuild_advice(in_table_order(cause.held), cause.lacking, chosen) +
                (cause.is_partial
                     ? "; if some source files leave it out on purpose, allow that with --allow-partial (ALLOW_PARTIAL)"
                     : "");
  }
  return causes;
}

Finding missing_finding(const CoverageView& view, const UnitFits& fits, const Fits& gaps, const SharedGaps& causes) {
  Strings lacks;
  for (const Fit* gap : gaps) lacks.push_back(gap_in_words(*gap) + first_gap_in_words(view.inventory, fits.unit, *gap));
  const Strings archs = to_strings(gpus_of(gaps));
  const SharedGap& cause = causes.at(archs);
  const std::string holds = fits.held.empty() ? "none" : in_words(to_strings(fits.held));
  // Whoever only runs one of ROCm's libraries gets it ready-made.
  const bool is_ready_made = !view.question.devices.empty() && fits.unit.library != nullptr;
  return about_file(
      unmet(Code::arch_missing,
            describe(fits.unit) + " has no code for " + in_words(lacks, "or") + "; it holds " + holds,
            particular_fix(view.inventory.binaries[gaps[0]->holding.binary], *gaps[0])
                .value_or(is_ready_made ? Message(rocm_build_advice(processors_of(cause.lacking))) : cause.fix)),
      fits.unit.name, archs,
      (is_ready_made ? "is one of ROCm's libraries, and lacks " : "lacks ") + in_words(archs) +
          (cause.is_partial ? ", in some bundles or in all" : ""));
}

Finding tolerated_finding(const Inventory& inventory, const Unit& unit, const Fit& gap) {
  const std::string target = to_string(gap.gpu);
  const std::string message = describe(unit) + " has no code for " + gap_in_words(gap);
  const Message fix = particular_fix(inventory.binaries[gap.holding.binary], gap)
                          .value_or("install a build that has all of it for " + gap.gpu.processor);
  if (gap.lack == Lack::code_of_optional_library) {
    return about_file(
        warning(Code::optional_gap, message, "nothing, unless a program cannot do without it; then " + fix), unit.name,
        {target},
        (is_optional(unit) ? "is optional, and lacks " : "is needed for only some calls, and lacks ") + target);
  }
  return about_file(warning(Code::arch_partial, message, "nothing, unless a call fails there; then " + fix), unit.name,
                    {target}, "has " + target + " in only some of its bundles");
}

Findings gap_findings(const CoverageView& view, const Strings& chosen) {
  const SharedGaps causes = shared_gaps(view, chosen);
  Findings findings;
  for (const UnitFits& fits : view.coverage) {
    if (const auto folder = fits.unit.kernel_folder) {
      append(findings, kernel_folder_findings(view.inventory.kernel_folders[*folder], fits, view.standard));
    } else {
      if (const Fits gaps = missing_code(fits, view.standard); !gaps.empty())
        findings.push_back(missing_finding(view, fits, gaps, causes));
      for (const Fit* gap : fits_with(fits, Status::warning, view.standard))
        findings.push_back(tolerated_finding(view.inventory, fits.unit, *gap));
    }
    append(findings, load_findings(fits, view.standard));
  }
  for (const UnitFits& fits : view.coverage) {
    if (!fits.unit.kernel_folder) append(findings, kpack_findings(view, fits));
    append(findings, pool_file_findings(view.inventory, fits, view.standard));
  }
  return findings;
}

Finding unreadable_finding(const Binary& file) {
  const std::size_t others = file.problems.size() - 1;
  const auto& [cause, fix] = file.problems[0];
  const std::string more = others > 0 ? ", and " + counted(others, "more problem") : "";
  return about_file(undecided(Code::file_unreadable, file.name + " " + cause + more, fix), file.name, {}, cause);
}

}  // namespace

Findings code_findings(const CoverageView& view, KernelsOf kernels, const Strings& chosen) {
  Findings findings = gap_findings(view, chosen);
  // A kernel folder names its unreadable files itself, for the GPUs that need them.
  std::set<std::pair<std::string, std::optional<Message>>> named;
  for (const Finding& finding : findings) {
    if (finding.code == Code::file_unreadable) named.emplace(finding.file, finding.cause);
  }
  for (const Binary& file : view.inventory.binaries) {
    if (kernels != KernelsOf::no_target)
      append(findings, kernel_findings(file, kernels == KernelsOf::asked_targets ? &view.question.targets : nullptr,
                                       view.question.runtimes.at(file.runtime)));
    if (!file.problems.empty() && named.count({file.name, file.problems[0].problem}) == 0)
      findings.push_back(unreadable_finding(file));
  }
  return findings;
}

}  // namespace rocmprobe
