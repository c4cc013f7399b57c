#include "build/project/differences.hpp"

#include "build/project/arch_flags.hpp"
#include "core/target_list.hpp"

namespace rocmprobe {
namespace {

std::string shown_archs(const Strings& archs) { return archs.empty() ? "the compiler's default" : in_words(archs); }

Strings canonical_list(Strings archs) {
  for (std::string& arch : archs) arch = canonical_arch(arch);
  return archs;
}

Difference compare_with_gate(const Project& project, const GateCall& gate, const Target& target, const Strings& built) {
  const Strings& narrowed = target.narrowed;
  const Strings& chosen = narrowed.empty() ? gate.archs : narrowed;
  // rocmprobe_verify() has refused a malformed list.
  const Strings expected = to_strings(ids_of(parse_target_list(target.expected, "EXPECT")));
  Difference difference{
      Difference::overridden, {}, {}, missing_from(built, chosen), missing_from(expected, missing_from(chosen, built))};
  if (built.empty() || !narrowed.empty()) return difference;
  // The audit compares the file with EXPECT, so that list takes the place of the gate's.
  if (!expected.empty()) difference.lacking = missing_from(missing_from(expected, chosen), difference.lacking);
  if (difference.extra.empty() && is_filter_result(project, gate, built)) difference.lacking.clear();
  return difference;
}

bool is_no_difference(const Difference& difference) { return difference.lacking.empty() && difference.extra.empty(); }

std::optional<Difference> left_to_default(const Project& project, const Compile& compile) {
  const Strings guess = canonical_list(project.directories[0].guessed_archs);
  const bool is_guess = compile.route == Route::language && !guess.empty() && same_archs(compile.archs, guess);
  if (!compile.archs.empty() && !is_guess) return std::nullopt;
  Difference difference{Difference::not_gated, is_guess ? guess : Strings{}};
  difference.is_by_hipcc = compile.route == Route::hipcc;
  return difference;
}

// Why the gate's result cannot have reached the target, if that is so.
std::optional<Difference::Cause> misplaced_gate(const Directory& directory, const Covering& covering,
                                                const Compile& compile) {
  const GateCall& gate = *covering.gate;
  const bool is_language = compile.route == Route::language;
  if (same_archs(compile.inherited, gate.archs) || (!is_language && compile.route != Route::hip_device))
    return std::nullopt;
  const auto took = [&compile](const Strings& archs) { return same_archs(compile.inherited, canonical_list(archs)); };
  if (!is_language && gate.is_after_hip) return Difference::gate_after_hip;
  if (covering.reach == Reach::lost &&
      (!is_language || took(list_property(directory.variables, "CMAKE_HIP_ARCHITECTURES"))))
    return Difference::gate_in_function;
  if (covering.reach == Reach::too_late && is_language && took(gate.earlier_archs))
    return Difference::gate_after_target;
  return std::nullopt;
}

Finding explain_override(const Difference& difference, const std::string& targets) {
  const std::string chooser = difference.is_narrowed ? "rocmprobe_filter()" : difference.gate;
  Strings parts;
  if (difference.is_left_to_compiler) parts.emplace_back("is left to the compiler's default");
  if (!difference.lacking.empty())
    parts.push_back("lacks " + in_words(difference.lacking) + ", which " + chooser + " chose");
  if (!difference.extra.empty())
    parts.push_back("has " + in_words(difference.extra) + ", which " + chooser + " did not choose");
  return warning(
      Code::build_differs, "the GPU code of " + targets + " " + join(parts, ", and "),
      difference.is_left_to_compiler
          ? "change the project to give it the flags in ROCmProbe_TARGET_FLAGS; with -fgpu-rdc, its link needs them too"
          : "remove that setting, from your flags or from the project; if the difference is intended, change the "
            "project to declare it with rocmprobe_filter() or rocmprobe_verify(EXPECT)",
      difference.from);
}

}  // namespace

std::string targets_in_words(Strings targets) {
  constexpr std::size_t most_named = 50;
  if (targets.size() <= most_named) return in_words(targets);
  const std::string others = counted(targets.size() - most_named, "more target");
  targets.resize(most_named);
  targets.push_back(others);
  return in_words(targets);
}

Strings missing_from(const Strings& have, const Strings& wanted) {
  Strings missing;
  for (const std::string& arch : wanted) {
    if (!is_member(have, arch)) missing.push_back(arch);
  }
  return missing;
}

bool same_archs(const Strings& a, const Strings& b) { return missing_from(a, b).empty() && missing_from(b, a).empty(); }

bool is_filter_result(const Project& project, const GateCall& gate, const Strings& archs) {
  for (const GateCall* own : gate_chain(project, gate.name)) {
    for (const std::string& result : own->filtered) {
      if (same_archs(words(result, ",{}"), archs)) return true;
    }
  }
  return false;
}

std::optional<Difference> difference_of(const Project& project, const TargetCompiles& own, const Covering& covering,
                                        const Compile& compile) {
  if (covering.gate == nullptr) return left_to_default(project, compile);
  for (const GateCall* gate : covering.also) {
    if (is_no_difference(compare_with_gate(project, *gate, *own.target, compile.archs))) return std::nullopt;
  }
  Difference difference = compare_with_gate(project, *covering.gate, *own.target, compile.archs);
  if (is_no_difference(difference)) return std::nullopt;
  difference.gate = gate_in_words(project, *covering.gate);
  if (const auto cause = misplaced_gate(*own.directory, covering, compile))
    return Difference{*cause, compile.inherited, covering.gate->archs, {}, {}, false, false, covering.gate->list_file};
  difference.is_left_to_compiler = compile.archs.empty();
  difference.is_narrowed = !own.target->narrowed.empty();
  difference.from = in_words(compile.origins);
  return difference;
}

bool are_alike(const Difference& a, const Difference& b) {
  return a.cause == b.cause && a.built == b.built && a.chosen == b.chosen && a.lacking == b.lacking &&
         a.extra == b.extra && a.is_left_to_compiler == b.is_left_to_compiler && a.is_narrowed == b.is_narrowed &&
         a.from == b.from && a.gate == b.gate;
}

Finding explain_difference(const Difference& difference, const std::string& targets) {
  const std::string outcome = shown_archs(difference.built) + ", and not " + in_words(difference.chosen);
  switch (difference.cause) {
    case Difference::not_gated:
      return warning(Code::build_not_gated,
                     "no rocmprobe_targets() covers " + targets + ", whose GPU code is left to the compiler's default" +
                         (difference.built.empty() ? "" : ", " + in_words(difference.built)),
                     difference.is_by_hipcc ? "hipcc compiles all C++ as HIP: change the project to call "
                                              "rocmprobe_targets() in the top directory, or to give host code -xc++"
                                            : "change the project to call rocmprobe_targets() before the target is "
                                              "made, in its directory or an enclosing one");
    case Difference::gate_after_hip:
      return unmet(Code::gate_misplaced,
                   "find_package(hip) has already set hip::device to build " + outcome + ", for " + targets,
                   "give the list with -DGPU_TARGETS; or change the project to call rocmprobe_targets() before "
                   "find_package(hip), or to take away what is extra with rocmprobe_filter(<out> TARGETS ...)",
                   difference.from);
    case Difference::gate_in_function:
      return unmet(
          Code::gate_misplaced,
          "rocmprobe_targets() left its results inside a function: the GPU code of " + targets + " is for " + outcome,
          "change the project to call it outside any function, or from a macro", difference.from);
    case Difference::gate_after_target:
      return unmet(Code::gate_misplaced, targets + " was made before rocmprobe_targets(), and builds " + outcome,
                   "change the project to call rocmprobe_targets() before enable_language(HIP) and any add_library()",
                   difference.from);
    default:
      return explain_override(difference, targets);
  }
}

}  // namespace rocmprobe
