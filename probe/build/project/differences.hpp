// The findings about a target whose GPU code is not the gate's.
#pragma once

#include "build/project/compiles.hpp"
#include "build/project/covering.hpp"
#include "core/finding.hpp"

namespace rocmprobe {

// Stands in a message for the targets that it is about, so that one cause gives one finding.
inline constexpr std::string_view targets_placeholder = "\x01";

Strings missing_from(const Strings& have, const Strings& wanted);
bool same_archs(const Strings& a, const Strings& b);
// The results of rocmprobe_filter() under this gate, or one that encloses it.
bool is_filter_result(const Project& project, const Record& gate, const Strings& archs);

// Nothing if the compile is what it should be.
std::optional<Finding> difference_of(const Project& project, const TargetCompiles& own, const Covering& covering,
                                     const Compile& compile);

}  // namespace rocmprobe
