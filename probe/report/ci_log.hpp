// Text that a CI runner will not obey. GitHub's takes "##[" anywhere in a line for a command, and "::NAME::" at its
// start. Azure's takes "##vso[".
//
// This does not depend on the environment, since a container's output reaches the log without the job's variables.
#pragma once

#include <string>
#include <string_view>

namespace rocmprobe {

// For people. One character of each such mark is spelled out, as control characters are.
std::string inert_text(std::string_view text);

// The same document, with escapes that a parser undoes.
std::string inert_json(std::string_view json);

}  // namespace rocmprobe
