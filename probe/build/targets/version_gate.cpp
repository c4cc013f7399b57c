#include "build/targets/version_gate.hpp"

#include "core/arch.hpp"
#include "core/version_spec.hpp"

namespace rocmprobe {
namespace {

Obstacle unknown_version(const Survey& survey, Component component, const std::string& condition) {
  const Finding unknown = version_unknown(survey.install(), component);
  return {condition + ", and " + unknown.message, unknown.fix, unknown.from, false};
}

MaybeObstacle floor_obstacle(const Survey& survey, const Floor& floor) {
  const std::string wanted = describe(floor.component, floor.since.version, floor.since.parts);
  const std::string condition = "it needs " + wanted + " or newer (" + floor.origin + ")";
  const auto& known = survey.version(floor.component).known;
  if (!known) return unknown_version(survey, floor.component, condition);
  const auto holds = satisfies(known->version, {{false, true, true, floor.since}});
  if (holds == true) return std::nullopt;
  if (!holds) {
    return Obstacle{
        condition + ", and nothing states the patch number of " + describe(floor.component, known->version, 2),
        unstated_patch_fix(floor.component, *known), known->source, false};
  }
  return Obstacle{condition + ", and this is " + describe(floor.component, known->version),
                  "set ROCM_PATH to an install with " + wanted + " or newer, or give a lower minimum in ROCMPROBE_MIN",
                  known->source};
}

// Whether the table's floor counts: a project's own replaces it.
bool has_table_floor(const Arch& arch, const std::vector<Floor>& floors) {
  const auto is_own = [&arch](const Floor& floor) { return floor.processor == arch.name; };
  return arch.since.major != 0 && none_of(floors, is_own);
}

bool has_table_range(const Arch* arch, const std::vector<Floor>& floors) {
  return arch != nullptr && (has_table_floor(*arch, floors) || arch->removed.major != 0);
}

// HIP's version comes first, but what is assumed comes before what is found.
std::optional<StackVersion> version_for_table(const Survey& survey) {
  const Options& options = survey.options();
  if (!options.assume_rocm || options.assume_hip) return survey.stack_version();
  return StackVersion{Component::rocm, {*options.assume_rocm, std::string(source_assumed)}};
}

}  // namespace

std::vector<Floor> parse_floors(const GivenText& given) {
  std::vector<Floor> floors;
  Strings entries = words(given.text, list_separators);
  if (entries.empty()) entries.emplace_back();
  for (const std::string& entry : entries) {
    const Strings sides = split(lower(entry), '=');
    std::string_view version = sides.back();
    const bool is_rocm = consume(version, "rocm");
    const bool is_named = is_rocm || consume(version, "hip");
    const auto since = consume_version(version);
    if (sides.size() != 2 || !is_named || !since || !version.empty() || sides[0] == native_target) {
      refuse(malformed(Code::usage, in_quotes(entry) + " is not a minimum version for " + given.origin,
                       "write gfx950=rocm7.0 or gfx950=hip6.5: the two versions differ, so say which you mean"));
    }
    for (const std::string& processor : processors_of(ids_of(parse_list_option(sides[0], given.origin)))) {
      floors.push_back({processor, is_rocm ? Component::rocm : Component::hip, *since, given.origin});
    }
  }
  return floors;
}

Scope versions_compared(const std::vector<Floor>& floors, const std::string& processor) {
  Scope versions = has_table_range(find_arch(processor), floors) ? scope::stack_version : scope::nothing;
  for (const Floor& floor : floors) {
    if (floor.processor == processor) versions |= version_scope(floor.component);
  }
  return versions;
}

MaybeObstacle version_obstacle(const Survey& survey, const std::vector<Floor>& floors, const std::string& processor) {
  for (const Floor& floor : floors) {
    if (floor.processor != processor) continue;
    if (auto obstacle = floor_obstacle(survey, floor)) return obstacle;
  }
  const Arch* arch = find_arch(processor);
  if (!has_table_range(arch, floors)) return std::nullopt;

  const bool has_floor = has_table_floor(*arch, floors);
  const auto stack = version_for_table(survey);
  if (!stack) {
    return unknown_version(survey, Component::hip,
                           has_floor ? "it needs " + describe(Component::hip, arch->since, 2) + " or newer"
                                     : "it was removed in " + describe(Component::hip, arch->removed, 2));
  }
  auto problem = has_floor ? below_floor(*arch, stack->component, stack->known.version) : std::nullopt;
  if (!problem) problem = past_removal(*arch, stack->component, stack->known.version);
  if (!problem) return std::nullopt;
  return Obstacle{describe(*problem), range_fix(*problem), stack->known.source};
}

}  // namespace rocmprobe
