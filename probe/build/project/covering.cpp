#include "build/project/covering.hpp"

namespace rocmprobe {
namespace {

bool is_called_in(const GateCall& gate, const Directory& directory) { return gate.called_in == directory.name; }

// The gates whose results are still set at the end of a directory, the latest first.
std::vector<const GateCall*> gates_in_force(const Project& project, const Directory& directory) {
  return gate_chain(project, directory.gate);
}

}  // namespace

std::vector<const GateCall*> gate_chain(const Project& project, const std::string& name) {
  std::vector<const GateCall*> chain;
  for (const GateCall* gate = find_named(project.gates, name); gate != nullptr;
       gate = find_named(project.gates, gate->enclosing))
    chain.push_back(gate);
  return chain;
}

std::string gate_in_words(const Project& project, const GateCall& gate) {
  if (project.gates.size() == 1) return "rocmprobe_targets()";
  std::size_t count = 0;
  std::size_t number = 0;
  for (const GateCall& other : project.gates) {
    if (other.list_file == gate.list_file) ++count;
    if (&other == &gate) number = count;
  }
  return "rocmprobe_targets() " + (count > 1 ? "number " + std::to_string(number) + " " : "") + "in " + gate.list_file;
}

Covering covering_of(const Project& project, const Directory& directory, const Target& target) {
  const std::vector<const GateCall*> in_force = gates_in_force(project, directory);
  Covering covering;
  for (const GateCall& gate : project.gates) {
    if (is_called_in(gate, directory) && gate.position <= target.position && !has_item(in_force, &gate))
      covering.also.push_back(&gate);
  }
  for (const GateCall* gate : in_force) {
    if (!is_called_in(*gate, directory) || gate->position <= target.position)
      return {gate, Reach::in_force, covering.also};
  }
  if (!covering.also.empty()) return {covering.also.back(), Reach::lost, covering.also};
  for (const Directory* scope = &directory; scope != nullptr; scope = parent_of(project, *scope)) {
    for (const GateCall& gate : project.gates) {
      if (!is_called_in(gate, *scope)) continue;
      const bool is_lost = scope != &directory && !has_item(gates_in_force(project, *scope), &gate);
      return {&gate, is_lost ? Reach::lost : Reach::too_late, {}};
    }
  }
  return {};
}

}  // namespace rocmprobe
