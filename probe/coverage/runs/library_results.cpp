#include "coverage/runs/library_results.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "coverage/audit/folder_findings.hpp"
#include "coverage/audit/load_findings.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct Assessment {
  LibraryStatus status;
  std::string detail;
};

Assessment assess(const Audit& audit, const UnitVerdict& verdict, const TargetId& gpu) {
  const Unit& unit = verdict.unit;
  const LoadGap* load = load_gap_for(verdict, gpu);
  if (const Gap* gap = gap_for(verdict.gaps, gpu))
    return {LibraryStatus::missing, gap_detail(audit.inventory, unit, *gap)};
  if (load != nullptr && load->loading.truth == Truth::no) return {LibraryStatus::missing, load_gap_in_words(*load)};
  if (unit_serves(audit.inventory, verdict, gpu) == Truth::no)
    return {LibraryStatus::missing, "lacks some of its kernels for " + gpu.processor};
  if (load != nullptr) return {LibraryStatus::unknown, load_gap_in_words(*load)};
  if (const Gap* doubt = gap_for(verdict.doubts, gpu)) {
    return {LibraryStatus::unknown,
            unit.kernel_folder ? gap_detail(audit.inventory, unit, *doubt) : "may or may not have " + gpu.processor};
  }
  if (const Gap* gap = gap_for(verdict.tolerated, gpu))
    return {LibraryStatus::warning, gap_detail(audit.inventory, unit, *gap)};
  return {LibraryStatus::ok, (unit.kernel_folder ? "has kernels for " : "has ") + gpu.processor};
}

// A library's own code and its kernel folder share a line.
void add_assessment(const Assessment& more, const TargetId& gpu, LibraryResult& result) {
  std::string_view rest = more.detail;
  const bool are_alike = consume(rest, "has ") && starts_with(result.detail, "has ");
  if (result.detail.empty() || (result.status == LibraryStatus::ok && more.status != LibraryStatus::ok)) {
    result.detail = more.detail;
  } else if (more.status != LibraryStatus::ok || result.status == LibraryStatus::ok) {
    std::string second = are_alike ? std::string(rest) : more.detail;
    if (const auto at = second.find("for " + gpu.processor); at != std::string::npos)
      second.replace(at + 4, gpu.processor.size(), "it");
    result.detail += ", and " + second;
  }
  result.status = std::min(result.status, more.status);
}

// A starting point is shown as it was named, and a library that was found by the name that is asked for.
LibraryResult result_named_for(const LoadedFile& loaded) {
  return {loaded.loader ? file_name(loaded.path) : loaded.name, loaded.name};
}

LibraryResult runtime_result(const Audit& audit, const LoadedFile& loaded, const Runtime& runtime,
                             const TargetId& gpu) {
  LibraryResult result = result_named_for(loaded);
  if (!runtime.hip) return {result.name, result.path, LibraryStatus::unknown, "is a HIP of unknown version"};
  const std::string hip = describe(Component::hip, *runtime.hip, runtime.hip->patch == 0 ? 2 : 3);
  if (why_not_drivable(gpu.processor, Component::hip, *runtime.hip))
    return {result.name, result.path, LibraryStatus::missing, hip + " cannot drive " + gpu.processor};
  Truth loads = Truth::yes;
  for (const UnitVerdict& verdict : audit.units) {
    const LoadGap* gap = load_gap_for(verdict, gpu);
    if (gap != nullptr && gap->runtime.source == runtime.source) loads = std::min(loads, gap->loading.truth);
  }
  result.status = loads == Truth::no    ? LibraryStatus::missing
                  : loads == Truth::yes ? LibraryStatus::ok
                                        : LibraryStatus::unknown;
  result.detail = hip +
                  (loads == Truth::no    ? " does not load"
                   : loads == Truth::yes ? " loads"
                                         : " may not load") +
                  " all of this";
  return result;
}

void add_link_results(const Findings& findings, std::vector<LibraryResult>& results) {
  for (const Finding& finding : findings) {
    const bool is_absent = finding.code == Code::library_missing;
    if (finding.level == Level::error && (is_absent || finding.code == Code::symbol_version_missing))
      results.push_back(
          {finding.file, {}, LibraryStatus::missing, is_absent ? "is not found" : "lacks a symbol version"});
  }
}

}  // namespace

std::string gap_detail(const Inventory& inventory, const Unit& unit, const Gap& gap) {
  if (unit.kernel_folder) return kernel_gap_in_words(inventory.kernel_folders[*unit.kernel_folder], gap);
  const std::string id = to_string(gap.target);
  const auto is_its_processor = [&gap](const TargetId& held) { return held.processor == gap.target.processor; };
  const TargetIds held = targets_in(inventory, unit);
  // Its features are worth naming only where they are the cause.
  const bool names_features =
      gap.coverage.cover != Cover::partial && std::any_of(held.begin(), held.end(), is_its_processor);
  return "has no " + (names_features ? gap.words : gap.target.processor + gap.words.substr(id.size()));
}

std::vector<LibraryResult> library_results(const Audit& audit, const GpuUsage& usage, const TargetId& gpu) {
  std::map<std::size_t, const UnitVerdict*> by_binary;
  std::map<std::size_t, const UnitVerdict*> by_folder;
  std::set<const UnitVerdict*> shown;  // or not to be shown
  for (const UnitVerdict& verdict : audit.units) {
    if (const auto folder = verdict.unit.kernel_folder) {
      by_folder[*folder] = &verdict;
      if (is_for_other_gpus(audit.inventory.kernel_folders, *folder, gpu)) shown.insert(&verdict);
    }
    if (verdict.unit.kind == UnitKind::binary) by_binary[verdict.unit.files[0].binary] = &verdict;
  }
  std::vector<LibraryResult> results;
  for (const UsedFile& used : usage.files) {
    LibraryResult result = result_named_for(used.loaded);
    for (const UnitVerdict* verdict : {used.binary ? by_binary[*used.binary] : nullptr,
                                       used.kernel_folder ? by_folder[*used.kernel_folder] : nullptr}) {
      if (verdict != nullptr && shown.insert(verdict).second) add_assessment(assess(audit, *verdict, gpu), gpu, result);
    }
    if (used.row != nullptr && used.row->kernels == KernelStore::run_time)
      result.detail = "compiles its kernels at run time";
    if (used.binary && !audit.inventory.binaries[*used.binary].problems.empty())
      add_assessment({LibraryStatus::unknown, audit.inventory.binaries[*used.binary].problems[0].problem}, gpu, result);
    if (!used.missing.empty())
      add_assessment({LibraryStatus::warning, "cannot be loaded without " + used.missing}, gpu, result);
    if (!result.detail.empty()) results.push_back(std::move(result));
  }
  for (const UnitVerdict& verdict : audit.units) {
    if (shown.count(&verdict) > 0) continue;
    add_assessment(assess(audit, verdict, gpu), gpu,
                   results.emplace_back(LibraryResult{verdict.unit.name, verdict.unit.name}));
  }
  for (const auto& [loaded, runtime] : usage.runtimes) {
    if (loaded && !loaded->file->problem) results.push_back(runtime_result(audit, *loaded, runtime, gpu));
  }
  add_link_results(audit.findings, results);
  return results;
}

}  // namespace rocmprobe
