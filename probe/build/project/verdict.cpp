#include "build/project/verdict.hpp"

#include "build/project/arch_flags.hpp"
#include "build/project/differences.hpp"
#include "build/project/directories.hpp"
#include "build/project/doubts.hpp"
#include "build/project/host_code.hpp"
#include "build/project/late_lists.hpp"
#include "build/targets/compiler_gate.hpp"
#include "build/targets/gate.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

struct SharedDifference {
  Difference difference;
  Strings targets;
};

void add_difference(std::vector<SharedDifference>& all, const Difference& difference, const std::string& target) {
  const auto is_alike = [&difference](const SharedDifference& other) {
    return are_alike(other.difference, difference);
  };
  Strings& targets = find_or_add(all, is_alike, {difference, {target}}).targets;
  if (targets.back() != target) targets.push_back(target);
}

// What the target should build.
Strings archs_for(const Target& target, const GateCall& gate) {
  return target.narrowed.empty() ? gate.archs : target.narrowed;
}

// hipcc and FindHIP read none of the gate's variables, so they are given its architectures where they have none.
TargetChange fill_defaults(TargetCompiles& own, const GateCall& gate) {
  const auto names_archs = [](const Compile& compile) {
    return compile.route == Route::hipcc && !compile.is_link && !compile.archs.empty();
  };
  const bool may_fill_cxx = none_of(own.compiles, names_archs);
  TargetChange change{own.target->name, {}, false, {}};
  for (Compile& compile : own.compiles) {
    const bool is_cxx = compile.route == Route::hipcc && may_fill_cxx;
    if (!compile.archs.empty() || (!is_cxx && compile.route != Route::find_hip)) continue;
    change.flags = offload_arch_flags(archs_for(*own.target, gate));
    compile.archs = without_removed(archs_for(*own.target, gate), compile.removed);
    change.for_cxx = change.for_cxx || is_cxx;
    append(change.scripts, compile.scripts);
  }
  return change;
}

// A gate cannot always know that hip::device will be linked, so the C++ compiler is asked once that has happened. It is
// then too late to drop an architecture: the project has used ROCmProbe_TARGET_ARCHS.
void ask_cxx_compiler(const Survey& survey, const GateCall& gate, const std::vector<const TargetCompiles*>& covered,
                      Findings& findings) {
  const Directory* directory = nullptr;
  TargetIds ids;
  for (const TargetCompiles* own : covered) {
    for (const Compile& compile : own->compiles) {
      for (const std::string& arch : is_by_cxx(compile) ? compile.archs : Strings{}) {
        if (!is_member(gate.archs, arch)) continue;
        directory = own->directory;
        if (const auto id = read_target_id(arch); id && !has_target(ids, *id)) ids.push_back(*id);
      }
    }
  }
  if (directory == nullptr) return;
  const std::string compiler = cxx_compiler_of(*directory);
  for (const std::string& asked : gate.compilers) {
    if (is_same_file(asked, compiler)) return;
  }
  if (property(directory->variables, "CMAKE_CXX_COMPILER_ID") != "Clang" && !is_hipcc(compiler)) {
    findings.push_back(warning(Code::compiler_not_asked,
                               "the C++ compiler is to build GPU code, and " + compiler + " is not clang",
                               "set CMAKE_CXX_COMPILER to ROCm's clang++ or hipcc; host code needs only hip::host"));
    return;
  }
  const std::vector<MaybeObstacle> obstacles = cxx_compiler_obstacles(survey, compiler, ids, findings);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const MaybeObstacle& obstacle = obstacles[i];
    if (!obstacle) continue;
    Finding finding = explain_obstacle({ids[i], false, {}}, *obstacle, "name the others in GPU_TARGETS");
    if (is_member(gate.droppable, to_string(ids[i])))
      finding.message = finding.message + "; it is too late to drop it, since ROCmProbe_TARGET_ARCHS has listed it";
    add_once(findings, finding);
  }
}

}  // namespace

ProjectVerdict judge_project(const Survey& survey, const Project& project) {
  ProjectVerdict verdict;
  for (const Directory& directory : project.directories) {
    for (const Finding& finding : is_for_amd(directory) ? foreign_package(survey, directory) : Findings{})
      add_once(verdict.findings, finding);
  }

  std::vector<TargetCompiles> all = compiles_of(project);
  add_device_links(project, all);
  std::vector<const GateCall*> gates;  // one for each of `all`
  std::vector<SharedDifference> differences;
  for (TargetCompiles& own : all) {
    const Covering covering = covering_of(project, *own.directory, *own.target);
    gates.push_back(covering.gate);
    if (covering.gate != nullptr) {
      if (TargetChange change = fill_defaults(own, *covering.gate); !change.flags.empty())
        verdict.changes.push_back(change);
    }
    for (const Compile& compile : own.compiles) {
      for (const std::string& file : missing_from(compile.unread_files, compile.files))
        add_distinct(verdict.files_read, file);
      if (const auto difference = difference_of(project, own, covering, compile))
        add_difference(differences, *difference, own.target->name);
    }
    const auto differs = [&](const Compile& compile) {
      return difference_of(project, own, covering, compile).has_value();
    };
    for (const Finding& doubt : covering.gate != nullptr ? doubts_about(own, differs) : Findings{})
      add_once(verdict.findings, at_level(doubt, Level::warning));
  }
  for (const auto& [difference, targets] : differences)
    verdict.findings.push_back(explain_difference(difference, targets_in_words(targets)));
  append(verdict.findings, judge_late_lists(project, all));

  for (const GateCall& gate : project.gates) {
    std::vector<const TargetCompiles*> covered;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (gates[i] == &gate) covered.push_back(&all[i]);
    }
    ask_cxx_compiler(survey, gate, covered, verdict.findings);
    append(verdict.findings, host_code_notes(covered, gate.archs.size()));
  }
  return verdict;
}

}  // namespace rocmprobe
