#include "coverage/audit/folder_findings.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "coverage/audit/rebuild_advice.hpp"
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
    fix = "put " + title + "'s kernel folder there; " + std::string(folder.owner->folder_variable) +
          " must name it, or be unset";
  if (!is_error && folder.owner->is_optional)
    fix = "nothing, if the program does without " + title + " as PyTorch does; else " + fix;
  return about_file(is_error ? unmet(Code::arch_missing, message, fix) : warning(Code::optional_gap, message, fix),
                    folder.name, archs);
}

std::string package_of(const std::string& name) { return name.substr(0, name.rfind(into_package) + 1); }

// Where one of the two is in another PATH or package, it is not known how they will be installed.
bool may_be_found(const KernelFolder& folder, const Binary& library, const InventoryRoot& root) {
  if (folder.root != library.root || package_of(folder.name + "/") != package_of(library.name)) return true;
  const auto plain = [](std::string path) {
    std::replace(path.begin(), path.end(), into_package[0], '/');
    return normal_path(path);
  };
  const std::string name = plain(folder.name);
  return std::any_of(library.paths.begin(), library.paths.end(), [&](const std::string& path) {
    const std::string beside = plain(shown_name_in(root, path)) + "/../";
    Strings places = words(folder.owner->folders);
    // Debian's has a version in it.
    places.push_back(std::string(folder.owner->name) + "/" + file_name(parent_path(name)) + "/library");
    return std::any_of(places.begin(), places.end(),
                       [&](const std::string& place) { return normal_path(beside + place) == name; });
  });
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
    std::string misplaced;
    const auto is_its_own = [&](const KernelFolder& folder) {
      if (folder.owner == row) misplaced = folder.name;
      return folder.owner == row && may_be_found(folder, file, inventory.roots[file.root]);
    };
    if (std::any_of(inventory.kernel_folders.begin(), inventory.kernel_folders.end(), is_its_own)) continue;
    const std::string place = file.name.substr(0, file.name.find_last_of("/!") + 1) + words(row->folders).back();
    const std::string need = file.name + " needs its kernel folder, which belongs in " + place;
    findings.push_back(about_file(
        misplaced.empty()
            ? warning(Code::kernel_folder_absent, need + ", and no PATH has one",
                      "ship that folder with it; if another package has it, audit the two together")
            : warning(Code::kernel_folder_absent, need + ", and does not look in " + misplaced,
                      "move the folder, unless a link or " + std::string(row->folder_variable) + " leads to it"),
        file.name, to_strings(expected)));
  }
  return findings;
}

}  // namespace rocmprobe
