#include "formats/containers/image.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "bytes/span.hpp"

namespace rocmprobe {
namespace {

using Manifest = nlohmann::json;

// Null if there is no such text, or it is not JSON. Values that are nested deeper than a manifest's are left out.
Manifest parse_manifest(const std::string* text) {
  if (text == nullptr) return nullptr;
  const auto is_shallow = [](int depth, Manifest::parse_event_t, Manifest&) { return depth < 8; };
  Manifest manifest = Manifest::parse(*text, is_shallow, false);
  if (manifest.is_discarded()) return nullptr;
  return manifest;
}

std::string blob_path(const Manifest& descriptor) {
  return "blobs/" + join(split(descriptor.at("digest").get<std::string>(), ':'), "/");
}

std::vector<Image> docker_images(const Manifest& manifest) {
  std::vector<Image> images;
  for (const Manifest& image : manifest) {
    const Manifest tags = image.value("RepoTags", Manifest());
    images.push_back({tags.empty() ? "" : tags.at(0).get<std::string>(), image.at("Layers").get<Strings>()});
  }
  return images;
}

std::string name_in_index(const Manifest& descriptor, const std::string& outer) {
  const std::string tag = descriptor.value("/annotations/org.opencontainers.image.ref.name"_json_pointer, outer);
  return join(words(tag + " " + descriptor.value("/platform/architecture"_json_pointer, "")), " ");
}

// An index lists manifests and further indexes. Those of other platforms need not have been saved.
std::vector<Image> oci_images(const FindManifest& find) {
  std::vector<Image> images;
  std::vector<std::pair<std::string, std::string>> pending{{"index.json", ""}};
  std::set<std::string> seen;
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const auto [path, name] = pending[i];
    const Manifest manifest = parse_manifest(find(path));
    if (manifest.contains("layers")) {
      Image& image = images.emplace_back(Image{name, {}});
      for (const Manifest& layer : manifest.at("layers")) image.layers.push_back(blob_path(layer));
    } else if (manifest.contains("manifests")) {
      for (const Manifest& entry : manifest.at("manifests")) {
        const bool is_attestation = entry.value("/platform/os"_json_pointer, "") == "unknown";
        if (!is_attestation && seen.insert(blob_path(entry)).second)
          pending.emplace_back(blob_path(entry), name_in_index(entry, name));
      }
    }
  }
  if (images.empty()) damaged("it is an OCI image whose index leads to no manifest");
  return images;
}

}  // namespace

std::vector<Image> read_images(const FindManifest& find) {
  try {
    const Manifest docker = parse_manifest(find("manifest.json"));
    if (docker.is_array() && !docker.empty() && docker[0].contains("Layers")) return docker_images(docker);
    return find("oci-layout") != nullptr ? oci_images(find) : std::vector<Image>{};
  } catch (const Manifest::exception&) {
    damaged("it is a container image whose manifest lacks a field");
  }
}

}  // namespace rocmprobe
