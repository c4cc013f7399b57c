// Finding the install. docs/reference/install-search.md gives the order.
#pragma once

#include "core/finding.hpp"
#include "machine/install/search_steps.hpp"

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
Install install_from_parts(const Strings& parts);
// Whether any of these folders, each the top of an install, is this install.
bool has_part(const Install& install, const Strings& folders);

// The folder that ROCM_PATH or one of its like names; empty if none is set.
std::string named_install(const Machine& machine);

}  // namespace rocmprobe
