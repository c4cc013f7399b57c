#include "coverage/audit/baseline.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "artifacts/file_names.hpp"
#include "core/arch.hpp"
#include "core/arch_names.hpp"
#include "coverage/alternatives.hpp"
#include "coverage/audit/pairing.hpp"
#include "coverage/findings/lacks.hpp"
#include "coverage/findings/rebuild_advice.hpp"
#include "coverage/folder_fit.hpp"
#include "coverage/holding.hpp"
#include "coverage/pools.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Files whose paths differ only by an architecture are compared as one, so that code may move between them.
struct ComparedFiles {
  std::vector<Unit> units;
  Strings paths;
};

ArchInName compared_path(const Inventory& inventory, std::size_t root, const std::string& path) {
  const InventoryRoot& given = inventory.roots[root];
  return find_arch_in_name(path.empty() ? given.name : join_path(given.prefix, path));
}

ComparedFiles compared_files_of(const Inventory& inventory) {
  ComparedFiles compared;
  std::map<std::string, std::size_t> by_pattern;
  for (std::size_t i = 0; i < inventory.binaries.size(); ++i) {
    const Binary& file = inventory.binaries[i];
    if (file.contents.bundles.empty() && file.problems.empty()) continue;
    const ArchInName named = compared_path(inventory, file.root, file.paths[0]);
    const auto [at, is_new] = by_pattern.emplace(named.pattern, compared.units.size());
    if (is_new) {
      compared.units.push_back({is_pooled(file) ? UnitKind::code_objects : UnitKind::libraries, file.name, {}});
      compared.paths.push_back(named.pattern);
    }
    Unit& unit = compared.units[at->second];
    if (!is_new) unit.name = find_arch_in_name(file.name).pattern;
    unit.files.push_back({i, named.processor});
    unit.is_whole = unit.is_whole && file.problems.empty();
  }
  return compared;
}

// A file's name, after that of its folder.
std::string link_key(const std::string& path) {
  return without_versions(contains(path, "/") ? file_name(parent_path(path)) : "") + "/" + file_name(path);
}

// A release may make a link of what was a file. Links are many, so only the very name in a like folder counts.
void pair_with_links(const Inventory& old, const ComparedFiles& before, const Inventory& now,
                     const ComparedFiles& after, std::vector<std::optional<std::size_t>>& pairs) {
  std::map<std::string, std::size_t> links;
  for (std::size_t i = 0; i < after.units.size(); ++i) {
    for (const UnitFile& file : after.units[i].files) {
      const Strings& paths = now.binaries[file.binary].paths;
      for (std::size_t n = 1; n < paths.size(); ++n) links.emplace(link_key(paths[n]), i);
    }
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto link = links.find(link_key(old.binaries[before.units[i].files[0].binary].paths[0]));
    if (!pairs[i] && link != links.end()) pairs[i] = link->second;
  }
}

struct Releases {
  const Inventory& old;
  const Inventory& now;
  bool allow_partial;
};

// The processors that this code may load on.
Strings processors_served_by(const TargetIds& held) {
  TargetIds served;
  for (const TargetId& id : held) {
    const std::size_t before = served.size();
    for (const Arch& arch : arch_table()) {
      if (arch.generic == id.processor) served.push_back({std::string(arch.name)});
    }
    if (served.size() == before) served.push_back({id.processor});
  }
  return processors_of(in_table_order(std::move(served)));
}

// Each way in which its features can be set.
TargetIds modes_of(const std::string& processor) {
  const Arch* arch = find_arch(processor);
  const auto states = [](bool has_mode) {
    return has_mode ? std::vector{FeatureState::off, FeatureState::on} : std::vector{FeatureState::any};
  };
  TargetIds modes;
  for (const FeatureState sramecc : states(arch == nullptr || (arch->features.sramecc && !arch->features.vary))) {
    for (const FeatureState xnack : states(arch == nullptr || has_xnack_mode(arch->features)))
      modes.push_back({processor, sramecc, xnack});
  }
  return modes;
}

// Leaves out a feature where both of its states are lost.
TargetIds shortest_ids(TargetIds lost) {
  for (FeatureState TargetId::*feature : {&TargetId::sramecc, &TargetId::xnack}) {
    TargetIds shorter = lost;
    for (TargetId& id : shorter) {
      TargetId other = id;
      other.*feature = id.*feature == FeatureState::on ? FeatureState::off : FeatureState::on;
      if (has_target(lost, other)) id.*feature = FeatureState::any;
    }
    lost = in_table_order(std::move(shorter));
  }
  return lost;
}

// What `after` no longer serves of the processor, and the old file that served it.
std::pair<TargetIds, std::size_t> lost_of(const std::string& processor, const Releases& releases, const Unit& before,
                                          const Unit* after) {
  TargetIds modes;
  std::size_t server = 0;
  bool is_kept = false;
  for (const TargetId& gpu : modes_of(processor)) {
    const Holding was = holding_of(releases.old, before, gpu);
    if (was.cover != Cover::full && was.cover != Cover::partial) continue;
    const Cover is = after != nullptr ? holding_of(releases.now, *after, gpu).cover : Cover::none;
    const bool is_lost = is == Cover::none || is == Cover::elsewhere ||
                         (is == Cover::partial && was.cover == Cover::full && !releases.allow_partial);
    if (is_lost) {
      modes.push_back(gpu);
      server = was.binary;
    }
    is_kept = is_kept || !is_lost;
  }
  return {!is_kept && !modes.empty() ? TargetIds{{processor}} : shortest_ids(modes), server};
}

// The new file that a program would load in place of an old one.
std::optional<std::size_t> successor_of(const UnitFile& old, const Unit& after, const std::string& processor) {
  const auto fitness = [&](const UnitFile& file) {
    return std::tuple(closeness(file.named_for, processor), file.named_for == old.named_for, file.named_for.empty());
  };
  const auto best = std::max_element(after.files.begin(), after.files.end(),
                                     [&](const UnitFile& a, const UnitFile& b) { return fitness(a) < fitness(b); });
  return fitness(*best) == std::tuple(0U, false, false) ? std::nullopt : std::optional(best->binary);
}

std::vector<Loss> losses_of(const Releases& releases, const Unit& before, const Unit* after) {
  std::vector<Loss> losses;
  for (const std::string& processor : processors_served_by(targets_in(releases.old, before))) {
    const auto lost = lost_of(processor, releases, before, after);
    if (lost.first.empty()) continue;
    const UnitFile& server =
        *first_of(before.files, [&lost](const UnitFile& file) { return file.binary == lost.second; });
    const Loss loss{after != nullptr ? releases.old.binaries[server.binary].name : before.name,
                    after != nullptr ? successor_of(server, *after, processor) : std::nullopt,
                    {}};
    const auto is_same = [&loss](const Loss& other) {
      return other.old_name == loss.old_name && other.binary == loss.binary;
    };
    append(find_or_add(losses, is_same, loss).targets, lost.first);
  }
  return losses;
}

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
  for (const auto& [old_name, binary, targets, may_be_new, kernel_folder, lacking] : losses) {
    const Strings archs = to_strings(targets);
    if (kernel_folder) {
      const KernelFolder& folder = now.kernel_folders[*kernel_folder];
      findings.push_back(
          about_file(unmet(Code::arch_lost,
                           folder.name + " no longer serves " + in_words(archs, "or") + ", as " + old_name +
                               " did: " + folder_lack_in_words(folder_fit_of(folder, targets[0], {}), targets[0]),
                           "package the whole of the kernel folder"),
                     folder.name, archs));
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
                "build it with HIP turned on, or if that is meant, leave it out with --ignore"),
          lacking, archs));
    } else {
      const std::string cause = "is in the baseline, and is now gone or holds no GPU code";
      findings.push_back(about_file(unmet(Code::file_gone, old_name + " " + cause + "; it served " + in_words(archs),
                                          "ship it again, or if that is meant, leave it out with --ignore"),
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

// A file that was not found may be in a package or a folder that could not be read.
bool has_unread_container(const Inventory& inventory) {
  return any_of(inventory.binaries, [](const Binary& file) {
    return !file.problems.empty() && !file.contents.is_host && !has_binary_name(file.name);
  });
}

// A copy of the old release that was left beside the new one pairs first, and would hide what the new one lost.
std::vector<Loss> losses_of_other_versions(const Releases& releases, const ComparedFiles& before,
                                           const ComparedFiles& after,
                                           const std::vector<std::optional<std::size_t>>& pairs) {
  struct Versions {
    std::vector<std::size_t> old;
    Strings kept;  // the paths of their counterparts
  };
  std::map<std::string, Versions> by_plain_path;
  std::vector<bool> is_paired(after.units.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (!pairs[i]) continue;
    is_paired[*pairs[i]] = true;
    Versions& versions = by_plain_path[plain_path(after.paths[*pairs[i]])];
    versions.old.push_back(i);
    versions.kept.push_back(after.paths[*pairs[i]]);
  }
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < after.units.size(); ++i) {
    const auto found = is_paired[i] ? by_plain_path.end() : by_plain_path.find(plain_path(after.paths[i]));
    if (found == by_plain_path.end() || !after.units[i].is_whole) continue;
    const Versions& versions = found->second;
    // Code objects are often told apart by a number or a hash alone, and may be many.
    const bool is_loose = after.units[i].kind == UnitKind::code_objects;
    const std::size_t nearest = is_loose ? 0 : pair_paths({after.paths[i]}, versions.kept)[0].value_or(0);
    const auto is_for_other_rocm = [own = without_rocm_version(after.paths[i])](const std::string& kept) {
      return without_rocm_version(kept) == own;
    };
    for (Loss& loss : losses_of(releases, before.units[versions.old[nearest]], &after.units[i])) {
      loss.may_be_new = is_loose || any_of(versions.kept, is_for_other_rocm);
      if (loss.binary) losses.push_back(std::move(loss));
    }
  }
  return losses;
}

// The same for every version of a file or a package.
std::string versions_key(const std::string& path) { return plain_path(path) + variant_marks(path); }

// Empty for a file that is in none.
std::string package_in(const std::string& path) { return path.substr(0, path.rfind(into_package) + 1); }

std::string path_of(const Inventory& inventory, const Package& package) {
  const auto& [root, place] = package.shipment;
  return package_in(compared_path(inventory, root, place.empty() ? "member" : place + "/member").pattern);
}

// The new files and packages that have no unit to compare, each with the old unit that it is a version of.
using BareVersions = std::map<std::pair<std::string, std::size_t>, std::string>;  // by package and old unit

struct HostOnlyFiles {
  Strings paths;
  Strings names;
};

// By versions_key(). One that differs from a file with GPU code only by an architecture is no version of that.
std::map<std::string, HostOnlyFiles> host_only_versions(const Inventory& inventory, const ComparedFiles& compared) {
  const std::set<std::string> with_code(compared.paths.begin(), compared.paths.end());
  std::map<std::string, HostOnlyFiles> versions;
  for (const ShippedFile& file : inventory.host_only_files) {
    const std::string path = compared_path(inventory, file.root, file.path).pattern;
    if (with_code.count(path) > 0) continue;
    HostOnlyFiles& alike = versions[versions_key(path)];
    alike.paths.push_back(path);
    alike.names.push_back(file.name);
  }
  return versions;
}

// Those that had no GPU code in the baseline have none to lose.
void add_host_only_versions(const Releases& releases, const ComparedFiles& before, const ComparedFiles& after,
                            const std::vector<std::optional<std::size_t>>& pairs, BareVersions& bare) {
  auto old_versions = host_only_versions(releases.old, before);
  auto new_versions = host_only_versions(releases.now, after);
  for (std::size_t unit = 0; unit < pairs.size(); ++unit) {
    const auto pair = pairs[unit];
    if (!pair) continue;
    const HostOnlyFiles files = std::exchange(new_versions[versions_key(after.paths[*pair])], {});
    if (files.paths.empty()) continue;
    const auto earlier = pair_paths(files.paths, old_versions[versions_key(before.paths[unit])].paths);
    for (std::size_t i = 0; i < earlier.size(); ++i) {
      const std::string package = package_in(files.paths[i]);
      if (!earlier[i]) bare.emplace(std::pair(package.empty() ? files.paths[i] : package, unit), files.names[i]);
    }
  }
}

// A package that nothing paired with must have the files of the last version before it that kept some.
void add_packages_without_files(const Releases& releases, const ComparedFiles& before, const ComparedFiles& after,
                                const std::vector<std::optional<std::size_t>>& pairs, BareVersions& bare) {
  std::set<std::string> always_empty;  // by versions_key()
  for (const Package& package : releases.old.packages) {
    if (package.first_binary == package.end_of_binaries)
      always_empty.insert(versions_key(path_of(releases.old, package)));
  }
  // Both by package: the plain names of its files, and the old units that pair with some of them.
  std::map<std::string, std::set<std::string>> names;
  std::map<std::string, std::map<std::size_t, std::string>> kept;
  for (const std::string& path : after.paths) names[package_in(path)].insert(without_versions(file_name(path)));
  for (std::size_t unit = 0; unit < pairs.size(); ++unit) {
    if (const auto pair = pairs[unit])
      kept[package_in(after.paths[*pair])][unit] = without_versions(file_name(after.paths[*pair]));
  }
  std::map<std::string, std::string> latest;
  for (const auto& package : kept) {
    std::string& last = latest[versions_key(package.first)];
    if (natural_less(last, package.first)) last = package.first;
  }
  for (const Package& package : releases.now.packages) {
    const std::string own = path_of(releases.now, package);
    const std::string& last = latest[versions_key(own)];
    if (last.empty() || kept.count(own) > 0 || !natural_less(last, own)) continue;
    if (without_rocm_version(last) == without_rocm_version(own)) continue;
    if (always_empty.count(versions_key(package_in(before.paths[kept.at(last).begin()->first]))) > 0) continue;
    for (const auto& [unit, name] : kept.at(last)) {
      if (names[own].count(name) == 0) bare.emplace(std::pair(own, unit), package.name);
    }
  }
}

// A leftover copy also hides a new version that has no GPU code at all, or a new package that leaves the file out.
std::vector<Loss> losses_of_bare_versions(const Releases& releases, const ComparedFiles& before,
                                          const ComparedFiles& after,
                                          const std::vector<std::optional<std::size_t>>& pairs) {
  BareVersions bare;
  add_host_only_versions(releases, before, after, pairs, bare);
  if (!has_unread_container(releases.now)) add_packages_without_files(releases, before, after, pairs, bare);
  std::vector<Loss> losses;
  for (const auto& [place, name] : bare) {
    for (Loss& loss : losses_of(releases, before.units[place.second], nullptr)) {
      loss.lacking = name;
      losses.push_back(std::move(loss));
    }
  }
  return losses;
}

// Those whose code is still there, and whose index or data is not. The others show as lost files.
std::vector<Loss> losses_of_kernel_folders(const Inventory& old, const Inventory& now) {
  const auto names_in = [](const Inventory& inventory) {
    Strings names;
    for (const KernelFolder& folder : inventory.kernel_folders)
      names.push_back(folder.name + "/" + std::string(folder.owner->name));
    return names;
  };
  const auto pairs = pair_paths(names_in(old), names_in(now));
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto counterpart = pairs[i];
    if (!counterpart || now.kernel_folders[*counterpart].is_ignored) continue;
    const KernelFolder& after = now.kernel_folders[*counterpart];
    Unit code{UnitKind::code_objects, after.name, {}};
    for (const std::size_t binary : after.binaries) code.files.push_back({binary, {}});
    Loss loss{old.kernel_folders[i].name, {}, {}, false, counterpart};
    for (const std::string& processor : processors_served_by(targets_in(now, code))) {
      if (serves(folder_fit_of(old.kernel_folders[i], {processor}, {})) == Truth::yes &&
          serves(folder_fit_of(after, {processor}, {})) == Truth::no)
        loss.targets.push_back({processor});
    }
    if (!loss.targets.empty()) losses.push_back(std::move(loss));
  }
  return losses;
}

}  // namespace

Comparison compare_with_baseline(const Inventory& old, const Inventory& now, bool allow_partial) {
  const ComparedFiles before = compared_files_of(old);
  const ComparedFiles after = compared_files_of(now);
  auto pairs = pair_paths(before.paths, after.paths);
  if (is_one_file(old, before) && is_one_file(now, after)) pairs[0] = 0;
  pair_with_links(old, before, now, after, pairs);
  const bool may_be_unread = has_unread_container(now);

  const Releases releases{old, now, allow_partial};
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Unit* is = pairs[i] ? &after.units[*pairs[i]] : nullptr;
    if (is == nullptr ? may_be_unread : !is->is_whole) continue;
    for (Loss& loss : losses_of(releases, before.units[i], is)) losses.push_back(std::move(loss));
  }
  for (Loss& loss : losses_of_other_versions(releases, before, after, pairs)) losses.push_back(std::move(loss));
  append(losses, losses_of_bare_versions(releases, before, after, pairs));
  for (Loss& loss : losses_of_kernel_folders(old, now)) losses.push_back(std::move(loss));
  Findings findings = loss_findings(now, losses);
  append(findings, baseline_doubts(old));
  return {std::move(losses), std::move(findings)};
}

}  // namespace rocmprobe
