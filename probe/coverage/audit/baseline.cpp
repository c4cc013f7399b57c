#include "coverage/audit/baseline.hpp"

#include <set>

#include "artifacts/file_names.hpp"
#include "coverage/audit/folder_losses.hpp"
#include "coverage/audit/leftovers.hpp"
#include "coverage/audit/unpacked_copies.hpp"
#include "coverage/findings/lacks.hpp"
#include "coverage/findings/rebuild_advice.hpp"
#include "coverage/folder_fit.hpp"

namespace rocmprobe {
namespace {

Findings loss_findings(const Inventory& now, const std::vector<Loss>& losses) {
  std::map<Strings, TargetIds> held;  // one rebuild fixes all the files that lost the same
  for (const Loss& loss : losses) {
    if (!loss.binary) continue;
    TargetIds& all = held[to_strings(loss.targets)];
    for (const TargetId& target : targets_in(now.binaries[*loss.binary].contents.bundles)) {
      if (!has_target(all, target)) all.push_back(target);
    }
  }
  Findings findings;
  for (const auto& [old_name, binary, targets, may_be_new, kernel_folder, lacking, servers, is_in_leftover] : losses) {
    const Strings archs = to_strings(targets);
    if (kernel_folder) {
      const KernelFolder& folder = now.kernel_folders[*kernel_folder];
      const std::string message = folder.name + " no longer serves " + in_words(archs, "or") + ", as " + old_name +
                                  " did: " + (archs.size() > 1 ? "for " + archs[0] + ", " : "") +
                                  folder_lack_in_words(folder_fit_of(folder, targets[0], {}), targets[0]);
      const std::string fix = "build " + std::string(folder.owner->title) + " for " + in_words(processors_of(targets)) +
                              " too, and package the whole of its kernel folder";
      findings.push_back(
          about_file((may_be_new ? warning : unmet)(Code::arch_lost, message, fix, {}), folder.name, archs));
    } else if (binary) {
      const std::string& name = now.binaries[*binary].name;
      const std::string cause = "no longer serves " + in_words(archs, "or");
      const std::string message = name + " " + cause + ", as " + old_name + " did";
      const std::string fix = rebuild_advice(held[archs], targets);
      findings.push_back(about_file(
          may_be_new ? warning(Code::arch_lost, message + "; another version of it is compared with that too", fix)
                     : unmet(Code::arch_lost, message, fix),
          name, archs, cause));
    } else if (!lacking.empty()) {
      findings.push_back(about_file(
          unmet(Code::arch_lost, lacking + " lacks the GPU code of " + old_name + ", which served " + in_words(archs),
                "build it with HIP turned on, or if that is intended, leave it out with --ignore"),
          lacking, archs));
    } else {
      const std::string cause = is_in_leftover ? "is in the baseline, and is missing from the latest version's packages"
                                               : "is in the baseline, and is now gone or holds no GPU code";
      findings.push_back(about_file(unmet(Code::file_gone, old_name + " " + cause + "; it served " + in_words(archs),
                                          "ship it again, or if that is intended, leave it out with --ignore"),
                                    old_name, archs, cause));
    }
  }
  return findings;
}

Findings baseline_doubts(const Inventory& old) {
  Findings findings;
  std::set<std::size_t> holding;
  for (const Binary& file : old.binaries) {
    if (!file.contents.bundles.empty() || !file.problems.empty() || file.contents.kpack_archive)
      holding.insert(file.root);
    if (file.problems.empty()) continue;
    const Message cause = "is in the baseline, and " + file.problems[0].problem;
    findings.push_back(about_file(undecided(Code::baseline_unreadable, file.name + " " + cause, file.problems[0].fix),
                                  file.name, {}, cause));
  }
  for (std::size_t root = 0; root < old.roots.size(); ++root) {
    if (holding.count(root) > 0) continue;
    const std::string& name = old.roots[root].name;
    findings.push_back(
        about_file(undecided(Code::baseline_unreadable, "the baseline " + name + " holds no GPU code to compare with",
                             "give the last release that was built for ROCm"),
                   name));
  }
  return findings;
}

bool is_one_file(const Inventory& inventory, const ComparedFiles& files) {
  return inventory.roots.size() == 1 && files.units.size() == 1 &&
         inventory.binaries[files.units[0].files[0].binary].paths[0].empty();
}

std::vector<Loss> losses_of_pairs(const Releases& releases, const ComparedFiles& before, const ComparedFiles& after,
                                  const std::vector<std::optional<std::size_t>>& pairs) {
  const bool may_be_unread = has_unread_container(releases.now);
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Unit* is = pairs[i] ? &after.units[*pairs[i]] : nullptr;
    if (is == nullptr ? !may_be_unread : is->is_whole) append(losses, losses_of(releases, before.units[i], is));
  }
  return losses;
}

// A package that was left in the folder must not stand in for one that the latest version lacks.
std::vector<Loss> losses_of_latest_packages(const Releases& releases, const ComparedFiles& all_before,
                                            const ComparedFiles& all_after) {
  const ComparedFiles after = without_replaced_packages(releases.now, all_after);
  if (after.units.size() == all_after.units.size()) return {};
  const ComparedFiles before = without_replaced_packages(releases.old, all_before);
  std::vector<Loss> losses =
      losses_of_pairs(releases, before, after, pair_files(releases.old, before, releases.now, after));
  for (Loss& loss : losses) loss.is_in_leftover = true;
  return losses;
}

void add_further_losses(std::vector<Loss>& losses, const std::vector<Loss>& further) {
  std::set<std::pair<std::string, std::optional<std::size_t>>> known;
  for (const Loss& loss : losses) known.emplace(loss.old_name, loss.binary);
  for (const Loss& loss : further) {
    if (known.count({loss.old_name, loss.binary}) == 0) losses.push_back(loss);
  }
}

}  // namespace

Comparison compare_with_baseline(const Inventory& old, const Inventory& now, bool allow_partial) {
  const ComparedFiles before = compared_files_of(old);
  const ComparedFiles after = compared_files_of(now);
  auto pairs = pair_files(old, before, now, after);
  if (is_one_file(old, before) && is_one_file(now, after)) pairs[0] = 0;

  const Releases releases{old, now, allow_partial};
  std::vector<Loss> losses = losses_of_pairs(releases, before, after, pairs);
  append(losses, losses_behind_leftovers(releases, before, after, pairs));
  add_further_losses(losses, losses_of_each_copy(releases, before, after));
  add_further_losses(losses, losses_of_whole_packages(releases, before, after));
  add_further_losses(losses, losses_of_latest_packages(releases, before, after));
  FolderComparison all = compare_kernel_folders(releases, losses);
  Findings findings = loss_findings(now, all.losses);
  append(findings, all.doubts);
  append(findings, baseline_doubts(old));
  return {std::move(all.losses), std::move(findings)};
}

}  // namespace rocmprobe
