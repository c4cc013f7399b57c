// Container images among the members of an archive or a folder.
#pragma once

#include "artifacts/artifact.hpp"

namespace rocmprobe {

// Replaces the layers of each image with one container: the tree that they make. It is named for the image's folder,
// and where that has several images, for its tag too. An image that is not understood becomes one problem.
// Attachments stay as they are, and a layer that no image names is left out.
void assemble_images(Entries& members, UnpackBudget& budget);

}  // namespace rocmprobe
