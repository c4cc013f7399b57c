#include "artifacts/images.hpp"

#include <set>

#include "artifacts/file_names.hpp"
#include "artifacts/overlay.hpp"
#include "formats/containers/image.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

using MembersByName = std::map<std::string_view, const Entry*>;

// With its slash, or empty.
std::string_view folder_of_member(std::string_view name) { return name.substr(0, name.rfind('/') + 1); }
std::string_view folder_above(std::string_view folder) { return folder_of_member(folder.substr(0, folder.size() - 1)); }

bool may_be_layer(const Entry& entry) {
  return entry.artifact && entry.kind != MemberKind::folder &&
         (entry.artifact->problem || entry.artifact->format->role == Role::sequential_archive);
}

// The folder of the image that has a layer by this name: FOLDER/blobs/sha256/DIGEST, or FOLDER/ID/layer.tar.
std::optional<std::string_view> image_folder_of(std::string_view name) {
  const std::string_view folder = folder_of_member(name);
  if (folder.empty() || !has_layer_name(name)) return std::nullopt;
  if (ends_with(name, "/layer.tar")) return folder_above(folder);
  const std::string_view image = folder_above(folder_above(folder));
  return starts_with(name.substr(image.size()), "blobs/sha") ? std::optional(image) : std::nullopt;
}

// The members that may be layers of an image in `folder`.
std::vector<const Entry*> possible_layers(std::string_view folder, const MembersByName& members) {
  std::vector<const Entry*> layers;
  for (auto at = members.lower_bound(folder); at != members.end() && starts_with(at->first, folder); ++at) {
    if (may_be_layer(*at->second) && (folder_of_member(at->first) == folder || image_folder_of(at->first) == folder))
      layers.push_back(at->second);
  }
  return layers;
}

// Many other things have a manifest.json, and this one may be too damaged to parse. So its words and the files beside
// it decide.
bool is_manifest_of_image(const Entry& manifest, const MembersByName& members) {
  const std::string_view text = manifest.artifact ? std::string_view(manifest.artifact->manifest) : "";
  const auto has_key = [text](const char* key) { return contains(text, "\"" + std::string(key) + "\""); };
  if (has_key("Layers") && has_key("RepoTags")) return true;
  const std::string start = join(words(text.substr(0, 64)), "");
  const bool has_words = has_key("RepoTags") || (has_key("schemaVersion") && contains(text, "\"sha256:")) ||
                         (has_key("Layers") && (has_key("Config") || contains(text, ".tar"))) ||
                         starts_with(start, "[{\"Layers\"") || starts_with(start, "[{\"Config\"");
  const bool is_stub = starts_with("[{\"Config\"", start);
  const std::string_view folder = folder_of_member(manifest.name);
  const auto is_named = [&](const auto& member) {
    return starts_with(member.first, folder) && may_be_layer(*member.second) &&
           contains(text, "\"" + std::string(member.first.substr(folder.size())) + "\"");
  };
  if (has_key("Layers") && any_of(members, is_named)) return true;
  return any_of(possible_layers(folder, members), [&](const Entry* layer) {
    return has_words || image_folder_of(layer->name) == folder || (is_stub && has_layer_name(layer->name));
  });
}

// The folders that hold an image, whole or not.
std::set<std::string> image_folders(const MembersByName& members) {
  std::set<std::string> folders;
  for (const auto& [name, entry] : members) {
    const std::string_view folder = folder_of_member(name);
    const std::string_view file = name.substr(folder.size());
    if (entry->is_ignored || entry->kind == MemberKind::folder) continue;
    if (file == "oci-layout" || (file == "manifest.json" && is_manifest_of_image(*entry, members)))
      folders.emplace(folder);
    // With no manifest at all, it takes a digest in the layer's path.
    const auto image = may_be_layer(*entry) ? image_folder_of(name) : std::nullopt;
    if (image && (file != "layer.tar" || has_layer_name(folder.substr(0, folder.size() - 1)))) folders.emplace(*image);
  }
  return folders;
}

// Images share layers, and each is judged whole.
void spend_on_members(const Artifact& container, UnpackBudget& budget) {
  for (const Entry& entry : container.members) {
    budget.spend(limits::member_cost + entry.name.size());
    if (entry.artifact && entry.kind == MemberKind::file) spend_on_members(*entry.artifact, budget);
  }
}

struct Assembly {
  const MembersByName& members;
  UnpackBudget& budget;
  std::set<const Artifact*> taken{};  // these are not judged as files of their own
};

// umoci writes layers without tar's end. Only the manifest can say that nothing more was to come.
bool is_whole_layer(const Artifact& file, const Layer& layer) {
  if (!file.problem) return true;
  return layer.size ? file.ending != TarEnd::other && *layer.size == file.size : file.ending == TarEnd::with_data;
}

std::shared_ptr<Artifact> tree_of_image(const Image& image, const std::string& folder, Assembly& assembly) {
  auto tree = std::make_shared<Artifact>();
  tree->format = &format_named("tar");
  std::vector<Entries> layers;
  for (const Layer& layer : image.layers) {
    const auto found = assembly.members.find(folder + normal_path(layer.path));
    const bool is_there = found != assembly.members.end();
    const std::string has_layer = "has a layer, " + printable(layer.path) + ", that ";
    if (!is_there || !may_be_layer(*found->second)) {
      tree->problem = {has_layer + (is_there ? "is not a tar file" : "is not there"), "save the image again, whole"};
      continue;
    }
    const Artifact& file = *found->second->artifact;
    assembly.taken.insert(&file);
    if (is_whole_layer(file, layer)) {
      spend_on_members(file, assembly.budget);
      layers.push_back(file.members);
    } else {
      tree->problem = {has_layer + file.problem->problem, file.problem->fix};
    }
  }
  // Any file may have been replaced in the layer that is lost.
  if (!tree->problem) tree->members = overlay(std::move(layers), true);
  resolve_links(tree->members);
  return tree;
}

// One image may have several tags, and be in both of Docker's lists. Only one of those has the layers' sizes.
std::vector<Image> distinct_images(const std::vector<Image>& listed) {
  std::vector<Image> images;
  std::map<Strings, std::size_t> numbers;
  for (const Image& image : listed) {
    Strings paths;
    for (const Layer& layer : image.layers) paths.push_back(layer.path);
    if (paths.empty()) continue;
    const auto [number, is_new] = numbers.emplace(paths, images.size());
    if (is_new) images.push_back(image);
    images[number->second].layers = image.layers;
  }
  return images;
}

// Tools leave the layers of a replaced image behind, and nothing loads those.
void take_leftovers(const std::vector<Image>& listed, const std::string& folder, Assembly& assembly) {
  std::set<std::string> attached;
  for (const Image& image : listed) attached.insert(image.attachments.begin(), image.attachments.end());
  const bool knows_all = none_of(listed, [](const Image& image) { return image.is_unread; });
  for (const Entry* layer : possible_layers(folder, assembly.members)) {
    const std::string path = layer->name.substr(folder.size());
    if (!has_layer_name(path) || attached.count(path) > 0) continue;
    if (assembly.taken.insert(layer->artifact.get()).second && !knows_all) {
      throw Unreadable{"has a layer, " + printable(path) + ", whose manifest is not there or is of an unknown form",
                       "save the image again, whole"};
    }
  }
}

Entries images_in(const std::string& folder, Assembly& assembly) {
  const auto find = [&](const std::string& path) -> std::optional<ImageFile> {
    const auto found = assembly.members.find(folder + path);
    if (found == assembly.members.end()) return std::nullopt;
    const Artifact* file = found->second->artifact.get();
    return file == nullptr || file->problem ? ImageFile{} : ImageFile{file->manifest, file->size};
  };
  const std::string name = folder.substr(0, folder.size() - (folder.empty() ? 0 : 1));
  Entries trees;
  try {
    const std::vector<Image> listed = read_images(find);
    const std::vector<Image> images = distinct_images(listed);
    for (const Image& image : images) {
      const std::string tag = image.name.empty() ? std::to_string(trees.size() + 1) : image.name;
      trees.push_back({images.size() > 1 ? name + "[" + tag + "]" : name, MemberKind::file, "",
                       tree_of_image(image, folder, assembly)});
    }
    take_leftovers(listed, folder, assembly);
  } catch (const Unreadable& unreadable) {
    // A layer alone says nothing, since another may replace any of its files.
    for (const Entry* layer : possible_layers(folder, assembly.members)) assembly.taken.insert(layer->artifact.get());
    auto tree = std::make_shared<Artifact>();
    tree->problem = unreadable;
    trees.push_back({name, MemberKind::file, "", tree});
  }
  return trees;
}

}  // namespace

void assemble_images(Entries& members, UnpackBudget& budget) {
  const auto may_be_of_image = [](const Entry& entry) { return may_be_layer(entry) || has_manifest_name(entry.name); };
  if (none_of(members, may_be_of_image)) return;
  MembersByName by_name;
  for (const Entry& entry : members) by_name[entry.name] = &entry;
  Assembly assembly{by_name, budget};
  Entries trees;
  for (const std::string& folder : image_folders(by_name)) append(trees, images_in(folder, assembly));
  erase_where(members, [&assembly](const Entry& entry) { return assembly.taken.count(entry.artifact.get()) > 0; });
  append(members, trees);
}

}  // namespace rocmprobe
