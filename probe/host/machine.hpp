// The machine under the probe: where its files are, and its environment.
#pragma once

#include <system_error>

#include "core/text.hpp"

namespace rocmprobe {

// A place that could not be looked at, and so may not be taken for absent.
struct Fault {
  std::string path;
  std::string problem;  // to follow the path, with the system's reason
  std::error_code error;
};
using Faults = std::vector<Fault>;

inline std::string describe(const Fault& fault) { return fault.path + " " + fault.problem; }

struct Lookups;

struct Machine {
  std::string sysroot;         // empty for the machine that we run on
  Strings environment;         // NAME=value; of two with one name, the later counts
  Faults* faults = nullptr;    // if set, every look at a file that fails for another reason than its absence is added
  Lookups* lookups = nullptr;  // if set, the kernel is asked once about each path
};

Machine this_machine();
inline Machine logging_faults(const Machine& machine, Faults& faults) {
  return {machine.sysroot, machine.environment, &faults, machine.lookups};
}
// The same, but outside its sysroot.
inline Machine host_of(const Machine& machine) { return {{}, machine.environment, machine.faults}; }
// Whether what is found there may be run and loaded.
inline bool is_live(const Machine& machine) { return machine.sysroot.empty(); }

// A variable, even an empty one: device masks and overrides tell empty from unset.
std::optional<std::string> variable(const Machine& machine, std::string_view name);
// A variable, where empty is as good as unset.
std::string variable_text(const Machine& machine, std::string_view name);
// Off if unset, 0, OFF, NO or FALSE.
bool switch_is_on(const Machine& machine, std::string_view name);
// The absolute entries of a variable such as PATH. Relative ones would search the current folder.
Strings search_path(const Machine& machine, std::string_view name);
void set_variable(Machine& machine, const std::string& name, const std::string& value);

}  // namespace rocmprobe
