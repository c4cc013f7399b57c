#include "core/target_list.hpp"

#include "core/arch.hpp"
#include "core/decode.hpp"
#include "core/finding.hpp"
#include "core/limits.hpp"

namespace rocmprobe {
namespace {

// What other tools put before a name: compilers, bundles, Kokkos and Gentoo.
constexpr std::string_view name_prefixes[] = {
    "--offload-arch=", "--amdgpu-target=", "hipv4-", "amdgcn-amd-amdhsa--", "kokkos_arch_", "amd_", "amdgpu_targets_"};

std::string in_our_spelling(std::string_view word) {
  for (const std::string_view prefix : name_prefixes) {
    if (starts_with(lower(word), prefix)) word.remove_prefix(prefix.size());
  }
  // File names cannot hold a colon everywhere, so they have gfx906-xnack-.
  std::string spelled(word);
  for (const char* feature : {"-xnack", "-sramecc"}) {
    if (const auto at = lower(spelled).find(feature); at != std::string::npos) spelled[at] = ':';
  }
  return spelled;
}

bool looks_like_family(std::string_view name) {
  return ends_with(name, "-all") || ends_with(name, "-dcgpu") || ends_with(name, "-dgpu") || ends_with(name, "-igpu") ||
         (starts_with(name, "gfx") && ends_with(name, "x"));
}

// A target that is listed twice keeps its first place, and is required if either entry requires it.
TargetList without_repeats(const TargetList& list) {
  TargetList distinct;
  for (const ListEntry& entry : list) {
    ListEntry& same = find_or_add(
        distinct, [&](const ListEntry& seen) { return seen.id == entry.id; }, entry);
    if (same.droppable && !entry.droppable) same = entry;
  }
  return distinct;
}

}  // namespace

TargetList parse_target_list(std::string_view text, const std::string& origin, const TargetIds& all) {
  const Strings listed = words(plain_text(text), list_separators);
  if (listed.size() > limits::entries) {
    refuse(malformed(Code::limit_exceeded,
                     "the list has " + std::to_string(listed.size()) + " entries, over the limit of 4,096",
                     "name each target once", origin));
  }
  TargetList list;
  Strings families;
  for (const std::string& word : listed) {
    const std::string written = in_our_spelling(word);
    const std::string name = lower(written);
    if (name.empty() || name == "gfx000" || is_member(families, name)) continue;
    if (name == native_target) {
      list.push_back({TargetId{name}, false, origin});
    } else if (name == all_targets) {
      if (all.empty()) {
        refuse(malformed(Code::target_malformed, "'all' stands for a project's own architectures, and none are given",
                         "name the architectures, or give the gate --supported (SUPPORTED)", origin));
      }
      for (const TargetId& id : all) list.push_back({id, true, origin});
      families.push_back(name);
    } else if (looks_like_family(name)) {
      const Strings members = family_members(name);
      if (members.empty()) {
        refuse(malformed(Code::target_malformed, in_quotes(written) + " is not a known family of GPUs",
                         "name its members, or pick a family from `rocmprobe archs`", origin));
      }
      for (const std::string& member : members) list.push_back({TargetId{member}, true, origin});
      families.push_back(name);
    } else {
      list.push_back({parse_target_id(written, origin), false, origin});
    }
  }
  return without_repeats(list);
}

TargetList parse_list_option(std::string_view text, const std::string& option, const TargetIds& all) {
  TargetList list = parse_target_list(text, option, all);
  if (list.empty()) {
    refuse(malformed(Code::usage, option + " is given, but names no architecture",
                     "check the variable that should have filled it, or leave it out"));
  }
  return list;
}

bool has_native(const TargetList& list) {
  return any_of(list, [](auto& entry) { return entry.id.processor == native_target; });
}

TargetList expand_native(const TargetList& list, const Strings& devices) {
  TargetList expanded;
  for (const ListEntry& entry : list) {
    if (entry.id.processor != native_target) {
      expanded.push_back(entry);
      continue;
    }
    for (const std::string& device : devices) expanded.push_back({TargetId{device}, true, entry.origin});
  }
  return without_repeats(expanded);
}

TargetIds ids_of(const TargetList& list) {
  TargetIds ids;
  for (const ListEntry& entry : list) ids.push_back(entry.id);
  return ids;
}

void refuse_conflicts(const TargetIds& ids, const std::string& origin) {
  for (auto a = ids.begin(); a != ids.end(); ++a) {
    for (auto b = a + 1; b != ids.end(); ++b) {
      if (a->processor != b->processor || name_same_features(*a, *b)) continue;
      refuse(malformed(Code::target_conflict, to_string(*a) + " and " + to_string(*b) + " cannot be built together",
                       "name a feature in every ID of " + a->processor + ", or in none; plain " + a->processor +
                           " runs with the feature on or off",
                       origin));
    }
  }
}

TargetList parse_expected(const GivenText& given) {
  TargetList list = parse_list_option(given.text, given.origin);
  refuse_conflicts(ids_of(expand_native(list, {})), given.origin);
  return list;
}

}  // namespace rocmprobe
