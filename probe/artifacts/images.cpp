#include "artifacts/images.hpp"

#include <set>

#include "artifacts/overlay.hpp"
#include "formats/containers/image.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

using MembersByName = std::map<std::string_view, const Entry*>;

// Images share layers, and each is judged whole.
void spend_on_members(const Artifact& container, UnpackBudget& budget) {
  for (const Entry& entry : container.members) {
    budget.spend(limits::member_cost + entry.name.size());
    if (entry.artifact && entry.kind == MemberKind::file) spend_on_members(*entry.artifact, budget);
  }
}

// Adds the layers that it takes to `used`.
std::shared_ptr<Artifact> tree_of_image(const Image& image, const std::string& folder, const MembersByName& members,
                                        std::set<const Artifact*>& used, UnpackBudget& budget) {
  auto tree = std::make_shared<Artifact>();
  tree->format = &format_named("tar");
  std::vector<Entries> layers;
  for (const std::string& name : image.layers) {
    const auto found = members.find(folder + normal_path(name));
    const Artifact* layer = found != members.end() ? found->second->artifact.get() : nullptr;
    const std::string has_layer = "has a layer, " + printable(name) + ", that ";
    if (layer == nullptr) {
      tree->problem = {has_layer + (found == members.end() ? "is not there" : "is not a tar file"),
                       "save the image again, whole"};
    } else if (layer->problem) {
      tree->problem = {has_layer + layer->problem->problem, layer->problem->fix};
      used.insert(layer);
    } else if (layer->format->role == Role::sequential_archive) {
      spend_on_members(*layer, budget);
      layers.push_back(layer->members);
      used.insert(layer);
    }
  }
  // Any file may have been replaced in the layer that is lost.
  if (!tree->problem) tree->members = overlay(std::move(layers), true);
  resolve_links(tree->members);
  return tree;
}

Entries images_in(const std::string& folder, const MembersByName& members, std::set<const Artifact*>& used,
                  UnpackBudget& budget) {
  const auto find = [&](const std::string& path) -> const std::string* {
    const auto found = members.find(folder + path);
    const Artifact* file = found != members.end() ? found->second->artifact.get() : nullptr;
    return file != nullptr && !file->manifest.empty() ? &file->manifest : nullptr;
  };
  const std::string name = folder.substr(0, folder.size() - (folder.empty() ? 0 : 1));
  Entries trees;
  try {
    std::vector<Image> images;
    std::set<Strings> seen;  // one image may have several tags
    for (Image& image : read_images(find)) {
      if (seen.insert(image.layers).second) images.push_back(std::move(image));
    }
    for (const Image& image : images) {
      const std::string tag = image.name.empty() ? std::to_string(trees.size() + 1) : image.name;
      trees.push_back({images.size() > 1 ? name + "[" + tag + "]" : name, MemberKind::file, "",
                       tree_of_image(image, folder, members, used, budget)});
    }
  } catch (const Unreadable& unreadable) {
    auto tree = std::make_shared<Artifact>();
    tree->problem = unreadable;
    trees.push_back({name, MemberKind::file, "", tree});
  }
  return trees;
}

}  // namespace

void assemble_images(Entries& members, UnpackBudget& budget) {
  std::set<std::string> folders;
  for (const Entry& entry : members) {
    const std::string folder = entry.name.substr(0, entry.name.rfind('/') + 1);
    const std::string_view name = std::string_view(entry.name).substr(folder.size());
    if (entry.artifact && (name == "manifest.json" || name == "oci-layout")) folders.insert(folder);
  }
  if (folders.empty()) return;
  MembersByName by_name;
  for (const Entry& entry : members) by_name[entry.name] = &entry;
  std::set<const Artifact*> used;
  Entries trees;
  for (const std::string& folder : folders) {
    for (Entry& tree : images_in(folder, by_name, used, budget)) trees.push_back(std::move(tree));
  }
  const auto is_used = [&used](const Entry& entry) { return used.count(entry.artifact.get()) > 0; };
  erase_where(members, is_used);
  append(members, trees);
}

}  // namespace rocmprobe
