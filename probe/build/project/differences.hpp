// What is wrong with a target whose GPU code is not the gate's.
#pragma once

#include "build/project/compiles.hpp"
#include "build/project/covering.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// It does not name the target, so that all which differ alike have one finding.
struct Difference {
  enum Cause {
    not_gated,
    gate_after_hip,  // find_package(hip) had fixed the architectures of hip::device
    gate_in_function,
    gate_after_target,
    overridden
  };
  Cause cause = not_gated;
  Strings built{};   // for a misplaced gate, or CMake's guess where there is none
  Strings chosen{};  // by a misplaced gate
  Strings lacking{};
  Strings extra{};
  bool is_left_to_compiler = false;
  bool is_narrowed = false;
  std::string from{};
  bool is_by_hipcc = false;  // it changes only the fix
  std::string gate{};        // in words
};
bool are_alike(const Difference& a, const Difference& b);
Finding explain_difference(const Difference& difference, const std::string& targets);

// Names the first fifty.
std::string targets_in_words(Strings targets);
Strings missing_from(const Strings& have, const Strings& wanted);
bool same_archs(const Strings& a, const Strings& b);
// The results of rocmprobe_filter() under this gate, or one that encloses it.
bool is_filter_result(const Project& project, const GateCall& gate, const Strings& archs);

// Nothing if the compile is what it should be.
std::optional<Difference> difference_of(const Project& project, const TargetCompiles& own, const Covering& covering,
                                        const Compile& compile);

}  // namespace rocmprobe
