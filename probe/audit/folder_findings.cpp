#include "audit/folder_findings.hpp"

#include <algorithm>

#include "audit/rebuild_advice.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

Finding folder_gap_finding(const KernelFolder& folder, const std::vector<Gap>& gaps, bool is_error) {
  const std::string title(folder.owner->title);
  Strings archs;
  Strings processors;
  for (const Gap& gap : gaps) {
    archs.push_back(to_string(gap.target));
    add_distinct(processors, gap.target.processor);
  }
  const KernelData& first = gaps[0].kernels;
  const std::string message = title + (first.serves == Truth::yes ? " lacks some" : " has no") + " kernels for " +
                              in_words(archs, "or") + " in " + folder.name + ": " +
                              (gaps.size() > 1 ? "for " + archs[0] + ", " : "") + first.lack;
  std::string fix = first.has_index
                        ? "install or package " + title +
                              " again, with the whole of a kernel folder that was built for " + in_words(processors)
                        : rocm_build_advice(processors);
  if (!folder.is_there && !folder.owner->folder_variable.empty())
    fix = "put " + title + "'s kernel folder there, or name it with " + std::string(folder.owner->folder_variable);
  if (!is_error && folder.owner->is_optional)
    fix = "nothing, if the program does without " + title + " as PyTorch does; else " + fix;
  return about_file(is_error ? unmet(Code::arch_missing, message, fix) : warning(Code::optional_gap, message, fix),
                    folder.name, archs);
}

}  // namespace

std::string kernel_gap_in_words(const KernelFolder& folder, const Gap& gap) {
  if (gap.kernels.serves == Truth::unknown)
    return "has kernels that cannot be read: " + join_path(folder.name, gap.kernels.unread_file);
  return (gap.kernels.serves == Truth::yes ? "lacks some" : "has no") + std::string(" kernels for ") +
         gap.target.processor + " in " + folder.name;
}

Findings kernel_folder_findings(const KernelFolder& folder, const UnitVerdict& verdict) {
  Findings findings;
  if (!verdict.gaps.empty()) findings.push_back(folder_gap_finding(folder, verdict.gaps, true));
  for (const Truth serves : {Truth::no, Truth::yes}) {
    std::vector<Gap> alike;
    std::copy_if(verdict.tolerated.begin(), verdict.tolerated.end(), std::back_inserter(alike),
                 [serves](const Gap& gap) { return gap.kernels.serves == serves; });
    if (!alike.empty()) findings.push_back(folder_gap_finding(folder, alike, false));
  }
  for (const Gap& doubt : verdict.doubts) {
    const auto& [problem, fix] = doubt.kernels.problem;
    const std::string& unread = doubt.kernels.unread_file;
    const std::string file = unread.empty() ? folder.name : join_path(folder.name, unread);
    add_once(findings, about_file(undecided(Code::file_unreadable, file + " " + problem, fix), file,
                                  {to_string(doubt.target)}, problem));
  }
  return findings;
}

Findings absent_folder_warnings(const Inventory& inventory, const TargetIds& expected) {
  Findings findings;
  for (const Binary& file : inventory.binaries) {
    const LibraryRow* row = file.contents.is_host && !file.contents.is_debug ? library_of_file(file.name) : nullptr;
    if (expected.empty() || row == nullptr || row->kernels != KernelStore::tensile || row->is_optional) continue;
    const auto is_its_own = [row](const KernelFolder& folder) { return folder.owner == row; };
    if (std::any_of(inventory.kernel_folders.begin(), inventory.kernel_folders.end(), is_its_own)) continue;
    const std::string place = file.name.substr(0, file.name.find_last_of("/!") + 1) + words(row->folders).back();
    findings.push_back(
        about_file(warning(Code::kernel_folder_absent,
                           file.name + " needs its kernel folder, which belongs in " + place + ", and no PATH has one",
                           "ship that folder with it; if another package has it, audit the two together"),
                   file.name, to_strings(expected)));
  }
  return findings;
}

}  // namespace rocmprobe
