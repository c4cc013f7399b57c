#include "coverage/audit/losses.hpp"

#include <algorithm>
#include <tuple>

#include "core/arch.hpp"
#include "core/arch_names.hpp"
#include "coverage/holding.hpp"

namespace rocmprobe {
namespace {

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

}  // namespace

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
    Loss& kept = find_or_add(losses, is_same, loss);
    append(kept.targets, lost.first);
    kept.servers.resize(kept.targets.size(), server.binary);
  }
  return losses;
}

}  // namespace rocmprobe
