// What a compiler's output says of why it failed.
#pragma once

#include "build/targets/obstacle.hpp"
#include "host/process.hpp"

namespace rocmprobe {

// What may stop a compile whatever its target is.
enum class Trouble { none, launcher, cannot_start, no_program, no_cxx_headers, resources };

struct Diagnosis {
  Trouble trouble = Trouble::none;
  std::string words;  // the tool's own, which show the trouble; else its first error. May be empty
};

Diagnosis diagnose(const Outcome& outcome);

// With room for a line that has a long path in it.
std::string quoted_words(const Diagnosis& diagnosis);

// For a compiler that has said nothing of the target. `otherwise` is what is wrong if it succeeded. `gcc` is the
// folder of the GCC whose C++ library it uses, if that is known.
Obstacle compiler_broke(const std::string& compiler, const Outcome& outcome, const std::string& otherwise = {},
                        const std::string& gcc = {});

// That folder, from what `clang -v` prints. Empty if it names none.
std::string selected_gcc(const Outcome& outcome);

}  // namespace rocmprobe
