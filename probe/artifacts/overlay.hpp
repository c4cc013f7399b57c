// The files that are there once archives are unpacked, one over another.
#pragma once

#include "artifacts/artifact.hpp"

namespace rocmprobe {

// Of two members with one name the later stays, and each hard link gets the file that it named then. The result is in
// the order in which a folder is listed. With `has_whiteouts`, as in an image, a layer can also remove what is below.
Entries overlay(std::vector<Entries> layers, bool has_whiteouts);

// Gives each symbolic link the file that it leads to among the members, or marks it as broken.
void resolve_links(Entries& members);

}  // namespace rocmprobe
