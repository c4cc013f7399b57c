// Finding the install. docs/install-search.md gives the order.
#pragma once

#include "core/finding.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

struct Install {
  std::string root;                // empty if none was found
  Strings other_parts;             // where a split install (Spack, Nix) keeps the version that the root lacks
  std::optional<Finding> failure;  // a wrong setting or an open choice, which ended the search
  Strings looked;                  // for the message when there is no root
  Findings findings;
};

// `root` and `compiler` are the options of those names, or empty.
Install find_install(const Machine& machine, const std::string& root, const std::string& compiler);

// The root, then the other parts.
Strings install_parts(const Install& install);

// The program that a compiler setting names: a path, or a name on PATH. HIPCXX may have arguments after it.
std::optional<std::string> locate_program(const Machine& machine, const std::string& command);

}  // namespace rocmprobe
