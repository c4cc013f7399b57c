#include "audit/baseline.hpp"

#include <algorithm>
#include <set>

#include "artifacts/file_names.hpp"
#include "audit/arch_names.hpp"
#include "audit/coverage.hpp"
#include "audit/pairing.hpp"
#include "audit/pools.hpp"
#include "audit/rebuild_advice.hpp"
#include "core/arch.hpp"

namespace rocmprobe {
namespace {

// Files whose paths differ only by an architecture are compared as one, so that code may move between them.
struct Release {
  std::vector<Unit> units;
  Strings paths;
};

// With `with_links`, each name of a file counts, since a release may make a link of what was a file.
Release release_of(const Inventory& inventory, bool with_links) {
  Release release;
  std::map<std::pair<std::size_t, std::string>, std::size_t> by_pattern;
  for (const bool is_link : {false, true}) {
    for (std::size_t i = 0; i < inventory.binaries.size() && (with_links || !is_link); ++i) {
      const Binary& file = inventory.binaries[i];
      if (file.contents.bundles.empty() && file.problems.empty()) continue;
      const InventoryRoot& root = inventory.roots[file.root];
      for (std::size_t n = is_link ? 1 : 0; n < (is_link ? file.paths.size() : 1); ++n) {
        const ArchInName named = find_arch_in_name(file.paths[n]);
        const auto [at, is_new] = by_pattern.emplace(std::pair(file.root, named.pattern), release.units.size());
        if (is_new) {
          release.units.push_back({is_pooled(file) ? UnitKind::code_objects : UnitKind::libraries, file.name, {}});
          const std::string path = find_arch_in_name(root.name).pattern;
          release.paths.push_back(named.pattern.empty() ? path : path + "/" + named.pattern);
        }
        Unit& unit = release.units[at->second];
        if (!is_new) unit.name = shown_name_in(root, named.pattern);
        unit.files.push_back({i, named.processor});
        unit.is_whole = unit.is_whole && file.problems.empty();
      }
    }
  }
  return release;
}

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

TargetIds lost_targets(const Inventory& old, const Unit& before, const Inventory& now, const Unit* after,
                       bool allow_partial) {
  TargetIds lost;
  for (const std::string& processor : processors_served_by(targets_in(old, before))) {
    TargetIds modes;
    bool is_kept = false;
    for (const TargetId& gpu : modes_of(processor)) {
      const Cover was = coverage_of(old, before, gpu).cover;
      if (was != Cover::full && was != Cover::partial) continue;
      const Cover is = after != nullptr ? coverage_of(now, *after, gpu).cover : Cover::none;
      const bool is_lost =
          is == Cover::none || is == Cover::elsewhere || (is == Cover::partial && was == Cover::full && !allow_partial);
      if (is_lost) modes.push_back(gpu);
      is_kept = is_kept || !is_lost;
    }
    if (!is_kept && !modes.empty()) modes = {{processor}};
    for (TargetId& id : shortest_ids(modes)) lost.push_back(std::move(id));
  }
  return lost;
}

Findings baseline_doubts(const Inventory& old) {
  Findings findings;
  std::set<std::size_t> holding;
  for (const Binary& file : old.binaries) {
    if (!file.contents.bundles.empty() || !file.problems.empty() || file.contents.kpack_archive)
      holding.insert(file.root);
    if (file.problems.empty()) continue;
    const std::string cause = "is in the baseline, and " + file.problems[0].problem;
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

bool is_one_file(const Inventory& inventory, const Release& release) {
  return inventory.roots.size() == 1 && release.units.size() == 1 &&
         inventory.binaries[release.units[0].files[0].binary].paths[0].empty();
}

// A file that was not found may be in a package or a folder that could not be read.
bool has_unread_container(const Inventory& inventory) {
  return std::any_of(inventory.binaries.begin(), inventory.binaries.end(), [](const Binary& file) {
    return !file.problems.empty() && !file.contents.is_host && !has_binary_name(file.name);
  });
}

}  // namespace

Comparison compare_with_baseline(const Inventory& old, const Inventory& now, bool allow_partial) {
  const Release before = release_of(old, false);
  const Release after = release_of(now, true);
  auto pairs = pair_paths(before.paths, after.paths);
  if (is_one_file(old, before) && is_one_file(now, after)) pairs[0] = 0;
  const bool may_be_unread = has_unread_container(now);

  Comparison comparison{{}, baseline_doubts(old)};
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Unit& was = before.units[i];
    const Unit* is = pairs[i] ? &after.units[*pairs[i]] : nullptr;
    const TargetIds lost = lost_targets(old, was, now, is, allow_partial);
    if (lost.empty() || (is == nullptr ? may_be_unread : !is->is_whole)) continue;
    const Strings archs = to_strings(lost);
    Loss& loss = comparison.losses.emplace_back(Loss{(is != nullptr ? *is : was).name, archs, is == nullptr, {}});
    if (is == nullptr) {
      const std::string cause = "is in the baseline, and is now gone or holds no GPU code";
      comparison.findings.push_back(
          about_file(unmet(Code::file_gone, was.name + " " + cause + "; it served " + in_words(archs),
                           "ship it again, or if that is meant, leave it out with --ignore"),
                     was.name, archs, cause));
      continue;
    }
    loss.files = is->files;
    const std::string cause = "no longer serves " + in_words(archs, "or");
    comparison.findings.push_back(
        about_file(unmet(Code::arch_lost, is->name + " " + cause + ", as " + was.name + " did",
                         rebuild_advice(targets_in(now, *is), lost)),
                   is->name, archs, cause));
  }
  return comparison;
}

}  // namespace rocmprobe
