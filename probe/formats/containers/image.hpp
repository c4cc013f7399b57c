// The manifests of a saved container image. Only the command reads them, in adapters/image.cpp.
#pragma once

#include <functional>

#include "core/text.hpp"

namespace rocmprobe {

struct Image {
  std::string name;  // its tag or its platform, which tells it from the others in its file; may be empty
  Strings layers;    // their paths from the manifest's folder, the lowest first
};

// The text of a file, by such a path. nullptr if it is not there, or is not JSON.
using FindManifest = std::function<const std::string*(const std::string& path)>;

// The images of a `docker save` or an OCI layout. None if the folder is neither. Throws Unreadable if it is one, and
// its manifests do not say which layers it has.
std::vector<Image> read_images(const FindManifest& find);

}  // namespace rocmprobe
