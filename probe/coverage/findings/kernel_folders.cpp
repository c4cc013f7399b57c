#include "coverage/findings/by_cause.hpp"
#include "coverage/findings/lacks.hpp"
#include "coverage/findings/rebuild_advice.hpp"

namespace rocmprobe {
namespace {

Finding folder_gap_finding(const KernelFolder& folder, const Fits& gaps, bool is_error) {
  const std::string title(folder.owner->title);
  const Strings archs = to_strings(gpus_of(gaps));
  const Strings processors = processors_of(gpus_of(gaps));
  const FolderFit& first = gaps[0]->folder.value();
  const std::string message = title + (serves(first) == Truth::yes ? " lacks some" : " has no") + " kernels for " +
                              in_words(archs, "or") + " in " + folder.name + ": " +
                              (gaps.size() > 1 ? "for " + archs[0] + ", " : "") +
                              folder_lack_in_words(first, gaps[0]->gpu);
  const bool has_index =
      first.lack != FolderFit::folder && first.lack != FolderFit::subfolder && first.lack != FolderFit::index;
  std::string fix = has_index
                        ? "install or package " + title +
                              " again, with the whole of a kernel folder that was built for " + in_words(processors)
                        : rocm_build_advice(processors);
  fix = folder_search_fix(folder, first).value_or(fix);
  if (!is_error && folder.role.needed_only_by != nullptr && !folder.owner->is_optional) {
    fix = "nothing, if the program makes none of " + std::string(folder.role.needed_only_by->title) +
          "'s calls that use " + title + "; else " + fix;
  }
  if (!is_error && is_optional(folder.owner, folder.role))
    fix = "nothing, if the program does without " + title + " as PyTorch does; else " + fix;
  return about_file(is_error ? unmet(Code::arch_missing, message, fix) : warning(Code::optional_gap, message, fix),
                    folder.name, archs);
}

}  // namespace

Findings kernel_folder_findings(const KernelFolder& folder, const UnitFits& fits, Standard standard) {
  Findings findings;
  if (const Fits gaps = fits_with(fits, Status::missing, standard); !gaps.empty())
    findings.push_back(folder_gap_finding(folder, gaps, true));
  for (const Lack lack : {Lack::folder_of_optional_library, Lack::some_of_folder, Lack::some_of_optional_folder}) {
    Fits alike;
    for (const Fit* fit : fits_with(fits, Status::warning, standard)) {
      // Where the folder's files are judged too, each has a finding of its own.
      const bool is_said = fit->folder.value().lack == FolderFit::shared_code && !folder.binaries.empty();
      if (fit->lack == lack && !is_said) alike.push_back(fit);
    }
    if (!alike.empty()) findings.push_back(folder_gap_finding(folder, alike, false));
  }
  for (const Fit* doubt : fits_with(fits, Status::unknown, standard)) {
    const FolderFit& unread = doubt->folder.value();
    const auto& [problem, fix] = unread.problem;
    const std::string file = unread_path(unread);
    add_once(findings, about_file(undecided(Code::file_unreadable, file + " " + problem, fix), file,
                                  {to_string(doubt->gpu)}, problem));
  }
  return findings;
}

}  // namespace rocmprobe
