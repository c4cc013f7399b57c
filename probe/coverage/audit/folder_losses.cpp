#include "coverage/audit/folder_losses.hpp"

#include <map>

#include "core/arch.hpp"
#include "coverage/audit/pairing.hpp"
#include "coverage/findings/lacks.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

using FolderPairs = std::vector<std::optional<std::size_t>>;

FolderPairs pair_kernel_folders(const Releases& releases) {
  const auto names_in = [](const Inventory& inventory) {
    Strings names;
    for (const KernelFolder& folder : inventory.kernel_folders)
      names.push_back(folder.name + "/" + std::string(folder.owner->name));
    return names;
  };
  return pair_paths(names_in(releases.old), names_in(releases.now));
}

// For each binary, the kernel folder that it is in.
FolderPairs folders_of_binaries(const Inventory& inventory) {
  FolderPairs folders(inventory.binaries.size());
  for (std::size_t i = 0; i < inventory.kernel_folders.size(); ++i) {
    for (const std::size_t binary : inventory.kernel_folders[i].binaries) folders[binary] = i;
  }
  return folders;
}

// What the folder has lost of a target that one of its files has. Files for xnack+ have names of their own, so a loss
// of one names no feature.
std::optional<TargetId> lost_by_folder(const KernelFolder& before, const KernelFolder& after, TargetId gpu) {
  if (serves(folder_fit_of(after, gpu, {})) == Truth::no) return gpu;
  gpu.xnack = FeatureState::on;
  const bool is_lost =
      serves(folder_fit_of(before, gpu, {})) == Truth::yes && serves(folder_fit_of(after, gpu, {})) == Truth::no;
  return is_lost ? std::optional(gpu) : std::nullopt;
}

void add_folder_loss(Loss loss, const TargetId& target, std::vector<Loss>& losses) {
  const auto is_same = [&loss](const Loss& other) {
    return other.old_name == loss.old_name && other.kernel_folder == loss.kernel_folder &&
           other.may_be_new == loss.may_be_new && other.lacking == loss.lacking;
  };
  TargetIds& targets = find_or_add(losses, is_same, loss).targets;
  if (has_target(targets, target) || has_target(targets, {target.processor})) return;
  if (target == TargetId{target.processor})
    erase_where(targets, [&target](const TargetId& other) { return other.processor == target.processor; });
  targets.push_back(target);
  targets = in_table_order(std::move(targets));
}

// The GPUs whose code is still there, and whose index or data is not. The others show as losses of files.
void compare_indexes(const KernelFolder& before, const Inventory& now, std::size_t counterpart,
                     FolderComparison& comparison) {
  const KernelFolder& after = now.kernel_folders[counterpart];
  Unit code{UnitKind::code_objects, after.name, {}};
  for (const std::size_t binary : after.binaries) code.files.push_back({binary, {}});
  for (const std::string& processor : processors_served_by(targets_in(now, code))) {
    if (serves(folder_fit_of(before, {processor}, {})) != Truth::yes) continue;
    const FolderFit fit = folder_fit_of(after, {processor}, {});
    if (serves(fit) == Truth::no)
      add_folder_loss({before.name, {}, {}, false, counterpart}, {processor}, comparison.losses);
    const std::string path = unread_path(fit);
    const auto has_own_finding = [&path](const Binary& file) { return file.name == path && !file.problems.empty(); };
    if (serves(fit) != Truth::unknown || any_of(now.binaries, has_own_finding)) continue;
    const auto& [problem, fix] = fit.problem;
    add_once(comparison.doubts,
             about_file(undecided(Code::file_unreadable, path + " " + problem, fix), path, {processor}, problem));
  }
}

}  // namespace

FolderComparison compare_kernel_folders(const Releases& releases, const std::vector<Loss>& of_files) {
  const std::vector<KernelFolder>& before = releases.old.kernel_folders;
  const std::vector<KernelFolder>& after = releases.now.kernel_folders;
  const FolderPairs pairs = pair_kernel_folders(releases);
  const FolderPairs old_folders = folders_of_binaries(releases.old);
  const FolderPairs new_folders = folders_of_binaries(releases.now);

  FolderComparison folders;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto pair = pairs[i];
    if (pair && !after[*pair].is_ignored) compare_indexes(before[i], releases.now, *pair, folders);
  }
  // Each of a folder's many files asks the same.
  std::map<std::tuple<std::size_t, std::size_t, std::string>, std::optional<TargetId>> asked;
  const auto lost_between = [&](std::size_t old, std::size_t now, const TargetId& target) {
    const auto [at, is_new] = asked.try_emplace({old, now, to_string(target)});
    if (is_new) at->second = lost_by_folder(before[old], after[now], target);
    return at->second;
  };
  // Whether its folder answers for the target.
  const auto folds = [&](const Loss& loss, const TargetId& target, std::size_t server, std::size_t old) {
    const auto now = loss.binary ? new_folders[*loss.binary] : loss.lacking.empty() ? pairs[old] : std::nullopt;
    if (!now && loss.binary) return false;
    const auto lost = now ? lost_between(old, *now, target) : std::optional(target);
    if (lost) add_folder_loss({before[old].name, {}, {}, loss.may_be_new, now, loss.lacking}, *lost, folders.losses);
    // A new index may share its kernels out in other ways, and it names all that it needs.
    const bool is_replaced =
        !loss.binary && starts_with(file_name(releases.old.binaries[server].name), "TensileLibrary_");
    return lost || (is_replaced && serves(folder_fit_of(after[now.value()], target, {})) == Truth::yes);
  };

  std::vector<Loss> losses;
  for (const Loss& loss : of_files) {
    Loss rest = loss;
    rest.targets.clear();
    rest.servers.clear();
    for (std::size_t i = 0; i < loss.targets.size(); ++i) {
      if (const auto old = old_folders[loss.servers[i]]; old && folds(loss, loss.targets[i], loss.servers[i], *old))
        continue;
      rest.targets.push_back(loss.targets[i]);
      rest.servers.push_back(loss.servers[i]);
    }
    if (!rest.targets.empty()) losses.push_back(std::move(rest));
  }
  append(losses, folders.losses);
  return {std::move(losses), std::move(folders.doubts)};
}

}  // namespace rocmprobe
