#include "build/project/late_lists.hpp"

#include "build/project/differences.hpp"
#include "build/project/directories.hpp"
#include "build/settings/list_file.hpp"
#include "core/target_list.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

constexpr const char* gate_variables[] = {"CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS"};

Strings archs_written(const std::string& value) {
  Strings archs;
  for (const std::string& word : is_cmake_false(value) ? Strings{} : words(lower(value), list_separators))
    archs.push_back(canonical_arch(word));
  return archs;
}

bool lies_in(const Project& project, const Directory* directory, const std::string& outer) {
  while (directory != nullptr && directory->name != outer) directory = parent_of(project, *directory);
  return directory != nullptr;
}

bool is_gates_own(const Project& project, const GateCall& gate, const Strings& archs) {
  return same_archs(archs, gate.archs) || is_filter_result(project, gate, archs);
}

std::string after_gate(const Project& project, const GateCall& gate) {
  return " after " + gate_in_words(project, gate) + ", which chose " + in_words(gate.archs);
}

Finding overridden(const Project& project, const GateCall& gate, const std::string& change, const std::string& file) {
  return warning(Code::gate_overridden, change + after_gate(project, gate) + "; the later list is not used",
                 "to use the later list, give it with -DGPU_TARGETS; or change the project to give that code "
                 "ROCmProbe_TARGET_ARCHS",
                 file);
}

// Other packages read these variables too, so in the gate's own directory they must gain nothing.
void judge_own_variable(const Project& project, const GateCall& gate, const Directory& directory,
                        const std::string& name, Findings& findings) {
  const std::string value = property(directory.variables, name);
  const Strings archs = archs_written(value);
  const bool is_switched_off = name == "CMAKE_HIP_ARCHITECTURES" && !value.empty() && archs.empty();
  if (is_switched_off || is_gates_own(project, gate, archs)) return;
  const std::string change = name + " is set to '" + value + "'" + after_gate(project, gate);
  if (!missing_from(gate.archs, archs).empty()) {
    findings.push_back(
        unmet(Code::gate_overridden, change,
              "to build that list, give it with -DGPU_TARGETS; or change the project to give it to "
              "rocmprobe_targets(), called before enable_language(HIP), find_package(hip) and any add_library()",
              directory.list_file));
  } else {
    findings.push_back(warning(Code::gate_overridden,
                               change + ", so " + in_words(missing_from(archs, gate.archs)) + " may not be built",
                               "to build only that list, give it with -DGPU_TARGETS; or change the project to remove "
                               "that setting, or to use rocmprobe_filter()",
                               directory.list_file));
  }
}

bool has_gpu_code(const Project& project, const std::vector<TargetCompiles>& all, const GateCall& gate) {
  return any_of(all, [&](const TargetCompiles& own) {
    return !own.compiles.empty() && covering_of(project, *own.directory, *own.target).gate == &gate;
  });
}

// The gate of a subdirectory that was added earlier has not seen this one's list, and the parent links its code.
void judge_earlier_gates(const Project& project, const std::vector<TargetCompiles>& all, const GateCall& gate,
                         Findings& findings) {
  for (const GateCall& inner : project.gates) {
    if (!gate.enclosing.empty() || !inner.enclosing.empty() || inner.called_in == gate.called_in ||
        !lies_in(project, find_named(project.directories, inner.called_in), gate.called_in))
      continue;
    const Strings missing = missing_from(inner.dropped, missing_from(inner.archs, gate.archs));
    if (missing.empty() || !has_gpu_code(project, all, inner)) continue;
    findings.push_back(warning(Code::gate_misplaced,
                               "the GPU code of " + parent_path(inner.list_file) + " lacks " + in_words(missing) +
                                   ", which the rocmprobe_targets() in " + gate.list_file +
                                   " chose only after that directory was added",
                               "give the list with -DGPU_TARGETS, or change the project to call rocmprobe_targets() "
                               "before it adds that directory",
                               inner.list_file));
  }
}

// A gate does not reach what lies outside its directory, nor what is set there reach the gate.
void judge_outside_list(const Project& project, const std::vector<TargetCompiles>& all, const CacheWrite& list,
                        Findings& findings) {
  for (const GateCall& gate : project.gates) {
    if (!gate.enclosing.empty() ||
        same_archs(archs_written(property(gate.given, list.name)), archs_written(list.value)))
      continue;
    // Such a gate has left its results in a function, which has a finding of its own.
    const Directory* own_directory = find_named(project.directories, gate.called_in);
    if (own_directory != nullptr && own_directory->gate.empty()) continue;
    Strings missing = missing_from(gate.dropped, missing_from(gate.archs, archs_written(list.value)));
    erase_where(missing, [](const std::string& arch) { return !read_target_id(arch); });
    if (missing.empty()) continue;
    // A parent links the gate's code, and a sibling's list is its own affair.
    const bool matters = lies_in(project, own_directory, list.directory) && has_gpu_code(project, all, gate);
    add_once(findings,
             (matters ? warning : note)(
                 Code::setting_ignored,
                 list.name + " is set to '" + list.value + "' where the rocmprobe_targets() in " + gate.list_file +
                     " has not seen it, so that directory does not build " + in_words(missing),
                 "give it with -D, or change the project to set it before that directory is added", list.file));
  }
}

void judge_variable(const Project& project, const std::vector<TargetCompiles>& all, const Directory& directory,
                    const std::string& name, Findings& findings) {
  const GateCall* gate = find_named(project.gates, directory.gate);
  if (gate != nullptr && gate->called_in == directory.name)
    return judge_own_variable(project, *gate, directory, name, findings);
  const std::string value = property(directory.variables, name);
  const Strings archs = archs_written(value);
  const Directory* parent = parent_of(project, directory);
  const bool is_inherited = parent != nullptr && property(parent->variables, name) == value;
  if (archs.empty() || is_inherited || is_member(directory.cached, name)) return;
  if (gate == nullptr)
    return judge_outside_list(project, all, {name, value, directory.list_file, {}, false, directory.name}, findings);

  const auto has_taken_it = [&](const GateCall& inner) {
    return property(inner.given, name) == value &&
           lies_in(project, find_named(project.directories, inner.called_in), directory.name);
  };
  // Such a target is compared with the gate.
  const auto builds_it = [&](const TargetCompiles& own) {
    return any_of(own.compiles,
                  [&archs](const Compile& compile) {
                    return same_archs(compile.archs, archs) || same_archs(compile.inherited, archs);
                  }) &&
           lies_in(project, own.directory, directory.name);
  };
  if (!is_gates_own(project, *gate, archs) && none_of(project.gates, has_taken_it) && none_of(all, builds_it))
    findings.push_back(overridden(project, *gate, name + " is set to '" + value + "'", directory.list_file));
}

Finding displaced_default(const Project& project, const GateCall& gate, const std::string& name,
                          const std::string& value, const std::string& file) {
  return note(Code::defaults_displaced,
              name + " is given the default '" + value + "'" + after_gate(project, gate) + ", so that is not used",
              "nothing, unless you want those; then give them with -DGPU_TARGETS", file);
}

void judge_cache_write(const Project& project, const std::vector<TargetCompiles>& all, const CacheWrite& write,
                       Findings& findings) {
  const Strings archs = archs_written(write.value);
  const GateCall* gate = find_named(project.gates, write.gate);
  if (gate == nullptr) return judge_outside_list(project, all, write, findings);
  const Directory* directory = find_named(project.directories, gate->called_in);
  const bool is_variable_too = directory != nullptr && property(directory->variables, write.name) == write.value;
  if (archs.empty() || is_gates_own(project, *gate, archs) || is_variable_too) return;
  add_once(findings, write.is_forced
                         ? overridden(project, *gate, write.name + " is forced to '" + write.value + "'", write.file)
                         : displaced_default(project, *gate, write.name, write.value, write.file));
}

// A set(CACHE) under a gate does nothing, so only its file shows it.
void note_defaults(const Project& project, const GateCall& gate, Findings& findings) {
  Strings files;
  for (const std::string& file : gate.held.empty() ? Strings{} : gate.files) add_distinct(files, file);
  for (const std::string& file : files) {
    for (const Assignment& own : assignments_in(read_list_file(file))) {
      if (!own.is_cached || own.is_forced || !is_member(gate.held, own.name)) continue;
      const auto is_copy = [&own](const char* name) { return contains(own.value, std::string("${") + name + "}"); };
      const auto is_unbuilt = [&gate](const std::string& arch) {
        return read_target_id(arch) && !is_member(gate.archs, arch);
      };
      if (is_literal(own) ? any_of(archs_written(own.value), is_unbuilt)
                          : none_of(gate_variables, is_copy) && !contains(own.value, "ROCmProbe_"))
        add_once(findings, displaced_default(project, gate, own.name, own.value, file));
    }
  }
}

}  // namespace

Findings judge_late_lists(const Project& project, const std::vector<TargetCompiles>& all) {
  Findings findings;
  for (const Directory& directory : project.directories) {
    if (!is_for_amd(directory)) continue;
    for (const char* name : gate_variables) judge_variable(project, all, directory, name, findings);
  }
  for (const CacheWrite& write : project.cache_writes) judge_cache_write(project, all, write, findings);
  for (const GateCall& gate : project.gates) {
    judge_earlier_gates(project, all, gate, findings);
    note_defaults(project, gate, findings);
  }
  return findings;
}

}  // namespace rocmprobe
