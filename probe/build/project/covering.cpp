#include "build/project/covering.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

bool is_called_in(const Record& gate, const Record& directory) {
  return property(gate.properties, "called_in") == directory.name;
}

// A position counts the targets that its directory had made before.
std::uint64_t position_of(const Record& record) {
  return parse_unsigned(property(record.properties, "position")).value_or(0);
}

// The gates whose results are still set at the end of a directory, the latest first.
std::vector<const Record*> gates_in_force(const Project& project, const Record& directory) {
  return gate_chain(project, property(directory.properties, "ROCmProbe__GATE"));
}

bool is_among(const std::vector<const Record*>& gates, const Record& gate) {
  return std::find(gates.begin(), gates.end(), &gate) != gates.end();
}

}  // namespace

std::vector<const Record*> gate_chain(const Project& project, const std::string& name) {
  std::vector<const Record*> chain;
  for (const Record* gate = find_record(project.gates, name); gate != nullptr;
       gate = find_record(project.gates, property(gate->properties, "enclosing")))
    chain.push_back(gate);
  return chain;
}

Covering covering_of(const Project& project, const Record& directory, const Record& target) {
  const std::vector<const Record*> in_force = gates_in_force(project, directory);
  Covering covering;
  for (const Record& gate : project.gates) {
    if (is_called_in(gate, directory) && position_of(gate) <= position_of(target) && !is_among(in_force, gate))
      covering.also.push_back(&gate);
  }
  for (const Record* gate : in_force) {
    if (!is_called_in(*gate, directory) || position_of(*gate) <= position_of(target))
      return {gate, Reach::in_force, covering.also};
  }
  if (!covering.also.empty()) return {covering.also.back(), Reach::lost, covering.also};
  for (const Record* scope = &directory; scope != nullptr; scope = parent_of(project, *scope)) {
    for (const Record& gate : project.gates) {
      if (!is_called_in(gate, *scope)) continue;
      const bool is_lost = scope != &directory && !is_among(gates_in_force(project, *scope), gate);
      return {&gate, is_lost ? Reach::lost : Reach::too_late, {}};
    }
  }
  return {};
}

}  // namespace rocmprobe
