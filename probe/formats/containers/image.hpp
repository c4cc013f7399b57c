// The manifests of a saved container image. Only the command reads them, in adapters/image.cpp.
#pragma once

#include <functional>

#include "core/text.hpp"

namespace rocmprobe {

struct Layer {
  std::string path;                     // from the manifest's folder
  std::optional<std::uint64_t> size{};  // as it is stored
};

// What one manifest lists.
struct Image {
  std::string name;             // its tag or its platform, which tells it from the others in its file; may be empty
  std::vector<Layer> layers{};  // the lowest first
  Strings attachments{};        // blobs that are files of their own, such as an SBOM or a wheel
  bool is_unread = false;       // the index names it, but it was not saved or is of a kind that we do not know
};

struct ImageFile {
  std::string_view text{};              // empty if it is not JSON
  std::optional<std::uint64_t> size{};  // nothing if it was not read whole
};
// A file, by such a path. Nothing if it is not there.
using FindManifest = std::function<std::optional<ImageFile>(const std::string& path)>;

// What a `docker save` or an OCI layout holds. Throws Unreadable unless its manifests say which layers it has,
// and each blob has the size that they give.
std::vector<Image> read_images(const FindManifest& find);

}  // namespace rocmprobe
