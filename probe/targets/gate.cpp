#include "targets/gate.hpp"

#include "targets/compiler_gate.hpp"
#include "targets/version_gate.hpp"

namespace rocmprobe {
namespace {

// One answer for each target. Adds its findings to the gate, and the versions that it compared.
std::vector<MaybeObstacle> find_obstacles(const Survey& survey, const TargetQuery& query, const TargetList& targets,
                                          Gate& gate) {
  const std::vector<Floor> floors = query.floors ? parse_floors(*query.floors) : std::vector<Floor>{};
  Strings supported;
  if (query.supported) {
    const TargetList list = parse_list_option(query.supported->text, query.supported->origin);
    supported = processors_of(ids_of(resolve_native(survey, list, gate.findings)));
  }
  std::vector<MaybeObstacle> obstacles;
  TargetIds for_compiler;
  for (const ListEntry& target : targets) {
    if (query.supported && !is_member(supported, target.id.processor)) {
      obstacles.emplace_back(Obstacle{"this project supports only " + in_words(supported),
                                      "add it to " + query.supported->origin + " if the project's code suits it",
                                      query.supported->origin});
    } else {
      obstacles.push_back(version_obstacle(survey, floors, target.id.processor));
      gate.depends_on |= versions_compared(floors, target.id.processor);
    }
    if (!obstacles.back()) for_compiler.push_back(target.id);
  }
  const std::vector<MaybeObstacle> of_compiler = compiler_obstacles(survey, query, for_compiler, gate.findings);
  auto next = of_compiler.begin();
  for (MaybeObstacle& obstacle : obstacles) {
    if (!obstacle) obstacle = *next++;
  }
  return obstacles;
}

Finding explain(const ListEntry& target, const Obstacle& obstacle) {
  const std::string name = to_string(target.id);
  if (!obstacle.certain) {
    return undecided(Code::target_undecided, "cannot tell whether " + name + " can be built: " + obstacle.reason,
                     obstacle.fix, obstacle.from);
  }
  if (target.droppable)
    return warning(Code::target_dropped, name + " is not built: " + obstacle.reason, obstacle.fix, obstacle.from);
  return unmet(Code::target_unbuildable, name + " cannot be built: " + obstacle.reason,
               obstacle.fix + "; or take it out of " + target.origin, obstacle.from);
}

// A wrong setting must not turn into a gate that asks no compiler.
std::optional<Finding> broken_setting(const Survey& survey) {
  return survey.install().failure ? survey.install().failure : survey.toolchain().failure;
}

}  // namespace

Needs gate_needs(const Machine& machine, const TargetQuery& query) {
  return need::toolchain | need::rocm | need::stack_version |
         (asks_for_native(machine, query) ? need::devices : need::nothing);
}

Gate run_gate(const Survey& survey, const TargetQuery& query) {
  const Request request = choose_request(survey, query);
  if (const auto error = broken_setting(survey)) return {request.source, {}, {}, {*error}, need::nothing};
  Gate gate{request.source, {}, {}, request.findings, need::toolchain};
  if (asks_for_native(survey.machine(), query)) gate.depends_on |= need::devices;
  const std::vector<MaybeObstacle> obstacles = find_obstacles(survey, query, request.targets, gate);
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    const MaybeObstacle& obstacle = obstacles[i];
    (obstacle ? gate.dropped : gate.kept).push_back(request.targets[i].id);
    if (obstacle) gate.findings.push_back(explain(request.targets[i], *obstacle));
  }
  if (gate.kept.empty() && exit_status(gate.findings) == Exit::yes) {
    gate.findings.push_back(unmet(Code::no_targets, "no target is left to build",
                                  "resolve the warnings, or ask for another architecture with GPU_TARGETS"));
  }
  return gate;
}

}  // namespace rocmprobe
