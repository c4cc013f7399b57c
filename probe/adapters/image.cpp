#include "formats/containers/image.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "bytes/span.hpp"

namespace rocmprobe {
namespace {

using Manifest = nlohmann::json;

[[noreturn]] void image_not_understood(const std::string& path, const std::string& how) {
  throw Unreadable{"is a container image whose " + printable(path) + " " + how,
                   "save the image again, whole, with `docker save` or as an OCI layout"};
}

// Values that are nested deeper than a manifest's are left out.
Manifest parse_manifest(const FindManifest& find, const std::string& path) {
  const auto file = find(path);
  if (!file) image_not_understood(path, "is not there");
  const auto is_shallow = [](int depth, Manifest::parse_event_t, Manifest&) { return depth < 8; };
  Manifest manifest = Manifest::parse(file->text, is_shallow, false);
  if (manifest.is_discarded()) image_not_understood(path, "is cut short, is not JSON, or is over the limit of 1 MiB");
  return manifest;
}

// Go writes null for an empty list.
std::vector<Manifest> list_in(const Manifest& object, const char* key) {
  return object.at(key).is_null() ? std::vector<Manifest>{} : object.at(key).get<std::vector<Manifest>>();
}

// Throws if the blob that is there is not of the stated size.
std::string blob_path(const Manifest& descriptor, const FindManifest& find) {
  std::string path = "blobs/" + join(split(descriptor.at("digest").get<std::string>(), ':'), "/");
  const auto size = find(path).value_or(ImageFile{}).size;
  if (const std::uint64_t stated = size ? descriptor.value("size", *size) : 0; size && stated != *size) {
    image_not_understood(path, "is cut short or was replaced: it has " + counted(*size, "byte") + ", and should have " +
                                   std::to_string(stated));
  }
  return path;
}

std::vector<Image> docker_images(const Manifest& manifest) {
  if (!manifest.is_array() || manifest.empty()) image_not_understood("manifest.json", "is of an unknown form");
  std::vector<Image> images;
  for (const Manifest& entry : manifest) {
    const Manifest tags = entry.value("RepoTags", Manifest());
    Image& image = images.emplace_back(Image{tags.empty() ? "" : tags.at(0).get<std::string>()});
    for (const Manifest& layer : list_in(entry, "Layers")) image.layers.push_back({layer.get<std::string>()});
  }
  return images;
}

// A manifest or an index, as the index above it describes it.
struct Listed {
  std::string path;
  std::string name{};
  bool is_attestation = false;
  bool may_be_unsaved = false;  // an index names every platform, whichever of them were saved
};

Listed listed_by(const Manifest& descriptor, const Listed& index, const FindManifest& find) {
  const std::string tag = descriptor.value("/annotations/org.opencontainers.image.ref.name"_json_pointer, index.name);
  return {blob_path(descriptor, find),
          join(words(tag + " " + descriptor.value("/platform/architecture"_json_pointer, "")), " "),
          descriptor.value("/platform/os"_json_pointer, "") == "unknown", descriptor.contains("platform")};
}

bool is_layer_type(const std::string& type) { return contains(type, ".image.layer.") || contains(type, ".rootfs."); }

// ORAS gives any file the type of a layer, so the manifest's own type comes first.
bool is_artifact(const Manifest& manifest) {
  const std::string config = manifest.value("/config/mediaType"_json_pointer, "");
  if (manifest.contains("artifactType")) return true;
  if (config.empty()) return manifest.contains("subject");
  return !contains(config, ".oci.image.config.") && !contains(config, ".docker.container.image.");
}

Image image_of(const Manifest& manifest, const Listed& listed, const FindManifest& find) {
  Image image{listed.name};
  const bool has_layers = !listed.is_attestation && !is_artifact(manifest);
  const Manifest config = manifest.value("config", Manifest());
  if (has_layers && config.contains("digest") && !config.contains("data") && !find(blob_path(config, find))) {
    if (!listed.may_be_unsaved) image_not_understood(blob_path(config, find), "is not there");
    image.is_unread = true;
    return image;
  }
  const bool is_about_another = listed.is_attestation || manifest.contains("subject");
  for (const Manifest& blob : list_in(manifest, "layers")) {
    const std::string type = blob.value("mediaType", "");
    const std::string path = blob_path(blob, find);
    if (has_layers && (type.empty() || is_layer_type(type))) {
      image.layers.push_back({path, blob.value("size", std::uint64_t{0})});
    } else if (find(path)) {
      image.attachments.push_back(path);
    } else if (!is_about_another && !blob.contains("data")) {
      image_not_understood(path, "is not there");
    }
  }
  return image;
}

// An index lists manifests and further indexes, and may list any other blob.
std::vector<Image> oci_images(const FindManifest& find) {
  std::vector<Image> images;
  std::vector<Listed> pending{{"index.json"}};
  std::set<std::string> seen;
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const Listed listed = pending[i];
    const Manifest manifest = parse_manifest(find, listed.path);
    const bool is_index = manifest.contains("manifests");
    if ((!is_index && !manifest.contains("layers")) || manifest.value("schemaVersion", Manifest(2)) != 2)
      image_not_understood(listed.path, "is of an unknown form");
    if (!is_index) {
      images.push_back(image_of(manifest, listed, find));
      continue;
    }
    for (const Manifest& descriptor : list_in(manifest, "manifests")) {
      const Listed next = listed_by(descriptor, listed, find);
      const std::string type = descriptor.value("mediaType", "");
      const bool is_manifest = type.empty() || contains(type, ".manifest.") || contains(type, ".index.");
      if (!is_manifest || (next.may_be_unsaved && !find(next.path))) {
        images.push_back({next.name, {}, {}, true});
      } else if (seen.insert(next.path).second) {
        pending.push_back(next);
      }
    }
  }
  return images;
}

}  // namespace

// Docker writes both forms, and its loaders differ in which they read. Only the index has every platform.
std::vector<Image> read_images(const FindManifest& find) {
  const bool is_layout = find("oci-layout").has_value();
  const bool is_docker = find("manifest.json").has_value();
  try {
    std::vector<Image> images;
    if (is_docker || (!is_layout && !find("index.json"))) images = docker_images(parse_manifest(find, "manifest.json"));
    if (is_layout || !is_docker) append(images, oci_images(find));
    if (all_of(images, [](const Image& image) { return image.is_unread; }))
      image_not_understood("index.json", "leads to no manifest");
    return images;
  } catch (const Manifest::exception&) {
    image_not_understood("manifest", "lacks a field");
  }
}

}  // namespace rocmprobe
