#include "build/targets/gate.hpp"

#include "build/targets/compiler_gate.hpp"
#include "build/targets/other_tools.hpp"
#include "build/targets/version_gate.hpp"
#include "core/arch.hpp"
#include "machine/install/libraries.hpp"

namespace rocmprobe {
namespace {

// The user's floor for a processor replaces the project's.
std::vector<Floor> floors_in_force(const Machine& machine, const TargetQuery& query) {
  const GivenText of_user{"ROCMPROBE_MIN", variable_text(machine, "ROCMPROBE_MIN")};
  std::vector<Floor> floors = trim(of_user.text).empty() ? std::vector<Floor>{} : parse_floors(of_user);
  Strings replaced;
  for (const Floor& floor : floors) replaced.push_back(floor.processor);
  for (const Floor& floor : query.floors ? parse_floors(*query.floors) : std::vector<Floor>{}) {
    if (!is_member(replaced, floor.processor)) floors.push_back(floor);
  }
  return floors;
}

// Only a note, since a project may have a floor for a GPU that is newer than the table.
void note_stray_floors(const std::vector<Floor>& floors, const TargetList& targets, Findings& findings) {
  const Strings requested = processors_of(ids_of(targets));
  for (const Floor& floor : floors) {
    if (find_arch(floor.processor) != nullptr || is_member(requested, floor.processor)) continue;
    add_once(findings, note(Code::setting_ignored,
                            "the minimum version for " + floor.processor +
                                " is not used: it is neither a target nor in rocmprobe's table",
                            "check its spelling with `rocmprobe archs`", floor.origin));
  }
}

// It is checked even where no library is needed, since it is easily taken for a list of them.
bool needs_only_warn(const Machine& machine) {
  const std::string value = lower(trim(variable_text(machine, "ROCMPROBE_NEEDS")));
  if (value.empty() || value == "require" || value == "warn") return value == "warn";
  refuse(malformed(Code::usage, "ROCMPROBE_NEEDS is " + in_quotes(value),
                   "set it to require, the default, or to warn; the libraries are named with --needs (NEEDS)"));
}

// An entry covers the target IDs of its processor that have each feature that it names.
bool is_covered(const TargetId& id, const TargetIds& entries) {
  return any_of(entries, [&id](const TargetId& entry) {
    return entry.processor == id.processor && (entry.sramecc == FeatureState::any || entry.sramecc == id.sramecc) &&
           (entry.xnack == FeatureState::any || entry.xnack == id.xnack);
  });
}

// The targets that nothing has stopped so far.
TargetIds still_open(const TargetList& targets, const std::vector<MaybeObstacle>& obstacles) {
  TargetIds ids;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (!obstacles[i]) ids.push_back(targets[i].id);
  }
  return ids;
}

void add_answers(std::vector<MaybeObstacle>& obstacles, const std::vector<MaybeObstacle>& for_those_open) {
  auto next = for_those_open.begin();
  for (MaybeObstacle& obstacle : obstacles) {
    if (!obstacle) obstacle = *next++;
  }
}

// One answer for each target. Adds its findings to the gate, and the versions that it compared.
std::vector<MaybeObstacle> find_obstacles(const Survey& survey, const TargetQuery& query, Request& request,
                                          Gate& gate) {
  const std::vector<Floor> floors = floors_in_force(survey.machine(), query);
  const bool only_warn = needs_only_warn(survey.machine());
  note_stray_floors(floors, request.targets, gate.findings);
  Strings supported;
  if (query.supported) {
    const TargetList list = parse_list_option(query.supported->text, query.supported->origin, all_of_project(query));
    supported = processors_of(ids_of(resolve_native(survey, list, gate.findings, query)));
  }
  std::vector<MaybeObstacle> obstacles;
  for (ListEntry& target : request.targets) {
    if (query.supported && !is_member(supported, target.id.processor)) {
      obstacles.emplace_back(
          Obstacle{"this project supports only " + in_words(supported),
                   "use a version of the project, or a build of the library that it links, that supports it",
                   query.supported->origin});
      target.droppable = target.droppable || (query.drop_unsupported && request.is_from_user);
    } else {
      obstacles.push_back(version_obstacle(survey, floors, target.id.processor));
      gate.depends_on |= versions_compared(floors, target.id.processor);
    }
  }
  if (query.needs) {
    add_answers(obstacles, query.ask_libraries(survey, library_names(*query.needs),
                                               still_open(request.targets, obstacles), only_warn, gate.findings));
  }
  add_answers(obstacles, compiler_obstacles(survey, query, still_open(request.targets, obstacles), gate.findings));
  if (!query.cxx_compiler.empty())
    add_answers(obstacles, cxx_compiler_obstacles(survey, query.cxx_compiler, still_open(request.targets, obstacles),
                                                  gate.findings));
  // What a library lacks is of no concern for a target that the compiler then stopped.
  const Strings passed = to_strings(still_open(request.targets, obstacles));
  erase_where(gate.findings, [&passed](const Finding& finding) {
    return finding.code == Code::library_lacks_gpu && !is_member(passed, finding.archs.at(0));
  });
  return obstacles;
}

// A wrong setting must not turn into a gate that asks no compiler.
std::optional<Finding> broken_setting(const Survey& survey) {
  return survey.install().failure ? survey.install().failure : survey.toolchain().failure;
}

// Whoever runs the build can replace a project's defaults, but not its fixed list.
std::string how_to_leave_out(const ListEntry& target, const TargetQuery& query, const Request& request) {
  // Unsetting it would not do: a build tree remembers the environment.
  if (request.is_from_user) return "set " + request.source + " to a list without it";
  if (query.defaults && target.origin == query.defaults->origin)
    return "name the architectures that you want in " + setting_to_advise(query);
  if (target.origin == "LIST") return "change the project to take it out of LIST";
  return "take it out of " + target.origin;
}

}  // namespace

Finding explain_obstacle(const ListEntry& target, const Obstacle& obstacle, const std::string& way_round,
                         bool is_drop_allowed) {
  const std::string name = to_string(target.id);
  if (!obstacle.certain) {
    return undecided(Code::target_undecided, "cannot tell whether " + name + " can be built: " + obstacle.reason,
                     obstacle.fix, obstacle.from);
  }
  if (target.droppable) {
    const auto make = is_drop_allowed ? note : warning;
    return make(Code::target_dropped, name + " is not built: " + obstacle.reason, obstacle.fix, obstacle.from);
  }
  return unmet(Code::target_unbuildable, name + " cannot be built: " + obstacle.reason,
               obstacle.fix + "; or " + way_round, obstacle.from);
}

Scope gate_scope(const Machine& machine, const TargetQuery& query) {
  const bool needs_devices = asks_for_native(machine, query) || other_tools_ask_for_native(machine);
  return scope::toolchain | scope::rocm | scope::stack_version | (needs_devices ? scope::devices : scope::nothing);
}

Gate run_gate(const Survey& survey, const TargetQuery& query) {
  if (query.drop_unsupported && !query.supported) {
    refuse(malformed(Code::usage, "--drop-unsupported (DROP_UNSUPPORTED) needs the supported architectures",
                     "give --supported (SUPPORTED)"));
  }
  Request request = choose_request(survey, query);
  if (const auto error = broken_setting(survey)) return {request.source, {}, {}, {}, {*error}, scope::nothing};
  Gate gate{request.source, {}, {}, {}, request.findings, scope::toolchain, survey.toolchain()};
  if (asks_for_native(survey.machine(), query)) gate.depends_on |= scope::devices;
  // A dropped target has a finding of its own, and the first gate has spoken for those after it.
  if (!query.inherited) append(gate.findings, other_tools_warnings(survey, query, ids_of(request.targets)));
  const std::vector<MaybeObstacle> obstacles = find_obstacles(survey, query, request, gate);
  gate.kept = still_open(request.targets, obstacles);
  const TargetIds allowed = targets_named_by(survey, allowed_drops(survey.machine(), query));
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    const ListEntry& target = request.targets[i];
    // Where nothing is left, the drops are the cause of an error, and must show where notes do not.
    const bool is_allowed = !gate.kept.empty() && is_covered(target.id, allowed);
    if (const MaybeObstacle& obstacle = obstacles[i]) {
      gate.dropped.push_back(target.id);
      Finding& finding = gate.findings.emplace_back(
          explain_obstacle(target, *obstacle, how_to_leave_out(target, query, request), is_allowed));
      if (survey.options().strict && finding.level == Level::warning && !gate.kept.empty())
        finding.fix =
            finding.fix + "; or accept the drop by adding " + target.id.processor + " to ROCMPROBE_ALLOW_DROP";
    } else if (target.droppable) {
      gate.droppable.push_back(target.id);
    }
  }
  if (gate.kept.empty() && exit_status(gate.findings) == Exit::yes) {
    gate.findings.push_back(
        unmet(Code::no_targets, "no target is left to build",
              "resolve the warnings, or ask for another architecture with " + setting_to_advise(query)));
  }
  return gate;
}

}  // namespace rocmprobe
