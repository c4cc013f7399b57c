#include "build/project/differences.hpp"

#include "build/project/arch_flags.hpp"
#include "core/target_list.hpp"

namespace rocmprobe {
namespace {

std::string shown_archs(const Strings& archs) { return archs.empty() ? "the compiler's default" : in_words(archs); }

Strings canonical_list(const Properties& properties, const std::string& name) {
  Strings archs;
  for (const std::string& arch : list_property(properties, name)) archs.push_back(canonical_arch(arch));
  return archs;
}

// What the target's rocmprobe_verify(EXPECT) names. That call has refused a malformed list.
Strings expected_by_verify(const Record& target) {
  return to_strings(ids_of(parse_target_list(property(target.properties, "ROCmProbe_EXPECTED"), "EXPECT")));
}

struct ArchDifference {
  Strings lacking;
  Strings extra;
};

ArchDifference compare_with_gate(const Project& project, const Record& gate, const Record& target,
                                 const Strings& built) {
  const Strings narrowed = list_property(target.properties, "ROCmProbe_NARROWED");
  const Strings chosen = narrowed.empty() ? list_property(gate.properties, "archs") : narrowed;
  const Strings expected = expected_by_verify(target);
  ArchDifference difference{missing_from(built, chosen), missing_from(expected, missing_from(chosen, built))};
  if (built.empty() || !narrowed.empty()) return difference;
  // The audit compares the file with EXPECT, so that list takes the place of the gate's.
  if (!expected.empty()) difference.lacking = missing_from(missing_from(expected, chosen), difference.lacking);
  const Strings passed = missing_from(difference.extra, built);
  if (!passed.empty() && is_filter_result(project, gate, passed)) difference.lacking.clear();
  return difference;
}

bool is_no_difference(const ArchDifference& difference) {
  return difference.lacking.empty() && difference.extra.empty();
}

std::optional<Finding> left_to_default(const Project& project, const Compile& compile) {
  const Strings guess = canonical_list(project.directories[0].properties, "guessed_archs");
  const bool is_guess = compile.route == Route::language && !guess.empty() && same_archs(compile.archs, guess);
  if (!compile.archs.empty() && !is_guess) return std::nullopt;
  return warning(
      Code::build_not_gated,
      "no rocmprobe_targets() covers " + std::string(targets_placeholder) +
          ", whose GPU code is left to the compiler's default" + (is_guess ? ", " + in_words(guess) : ""),
      compile.route == Route::hipcc
          ? "hipcc compiles all C++ as HIP: call rocmprobe_targets() in the top directory, or give host code -xc++"
          : "call rocmprobe_targets() before the target is made, in its directory or an enclosing one");
}

// A gate whose result cannot have reached the target stops the configure.
std::optional<Finding> misplaced_gate(const TargetCompiles& own, const Covering& covering, const Compile& compile) {
  const Properties& gate = covering.gate->properties;
  const Strings archs = list_property(gate, "archs");
  const std::string targets(targets_placeholder);
  const std::string outcome = shown_archs(compile.inherited) + ", and not " + in_words(archs);
  const std::string place = property(gate, "list_file");
  const bool is_language = compile.route == Route::language;
  if (same_archs(compile.inherited, archs) || (!is_language && compile.route != Route::hip_device)) return std::nullopt;
  const auto took = [&compile](const Properties& variables, const std::string& name) {
    return same_archs(compile.inherited, canonical_list(variables, name));
  };

  if (!is_language && gate.count("after_hip") > 0) {
    return unmet(Code::gate_misplaced,
                 "find_package(hip) has already set hip::device to build " + outcome + ", for " + targets,
                 "call rocmprobe_targets() before find_package(hip), or set GPU_TARGETS before both; "
                 "rocmprobe_filter(<out> TARGETS ...) takes away what is extra",
                 place);
  }
  if (covering.reach == Reach::lost && (!is_language || took(own.directory->properties, "CMAKE_HIP_ARCHITECTURES"))) {
    return unmet(
        Code::gate_misplaced,
        "rocmprobe_targets() left its results inside a function: the GPU code of " + targets + " is for " + outcome,
        "call it outside any function, or from a macro", place);
  }
  if (covering.reach == Reach::too_late && is_language && took(gate, "earlier_archs")) {
    return unmet(Code::gate_misplaced, targets + " was made before rocmprobe_targets(), and builds " + outcome,
                 "call rocmprobe_targets() before enable_language(HIP) and any add_library()", place);
  }
  return std::nullopt;
}

}  // namespace

Strings missing_from(const Strings& have, const Strings& wanted) {
  Strings missing;
  for (const std::string& arch : wanted) {
    if (!is_member(have, arch)) missing.push_back(arch);
  }
  return missing;
}

bool same_archs(const Strings& a, const Strings& b) { return missing_from(a, b).empty() && missing_from(b, a).empty(); }

bool is_filter_result(const Project& project, const Record& gate, const Strings& archs) {
  for (const Record* own : gate_chain(project, gate.name)) {
    for (const std::string& result : list_property(own->properties, "filtered")) {
      if (same_archs(words(result, ",{}"), archs)) return true;
    }
  }
  return false;
}

std::optional<Finding> difference_of(const Project& project, const TargetCompiles& own, const Covering& covering,
                                     const Compile& compile) {
  if (covering.gate == nullptr) return left_to_default(project, compile);
  for (const Record* gate : covering.also) {
    if (is_no_difference(compare_with_gate(project, *gate, *own.target, compile.archs))) return std::nullopt;
  }
  const ArchDifference difference = compare_with_gate(project, *covering.gate, *own.target, compile.archs);
  if (is_no_difference(difference)) return std::nullopt;
  if (auto error = misplaced_gate(own, covering, compile)) return error;

  const std::string chooser =
      own.target->properties.count("ROCmProbe_NARROWED") > 0 ? "rocmprobe_filter()" : "rocmprobe_targets()";
  Strings parts;
  if (compile.archs.empty()) parts.emplace_back("is left to the compiler's default");
  if (!difference.lacking.empty())
    parts.push_back("lacks " + in_words(difference.lacking) + ", which " + chooser + " chose");
  if (!difference.extra.empty())
    parts.push_back("has " + in_words(difference.extra) + ", which " + chooser + " did not pass");
  return warning(
      Code::build_differs, "the GPU code of " + std::string(targets_placeholder) + " " + join(parts, ", and "),
      compile.archs.empty() ? "give it the flags in ROCmProbe_TARGET_FLAGS; with -fgpu-rdc, its link needs them too"
                            : "leave the architectures to rocmprobe_targets(); for a part of them, use "
                              "rocmprobe_filter(), or on a linked file "
                              "rocmprobe_verify(EXPECT)",
      in_words(compile.origins));
}

}  // namespace rocmprobe
