#include "artifacts/tree_kernel_folders.hpp"

#include "artifacts/file_names.hpp"
#include "core/arch_names.hpp"

namespace rocmprobe {
namespace {

using FolderKey = std::pair<std::size_t, std::string>;  // a PATH, and a folder below it

FolderKey folder_key(std::size_t root, const std::string& folder) {
  const std::size_t inside = folder.rfind(into_package) + 1;
  return {root, find_arch_in_name(folder.substr(0, inside)).pattern + folder.substr(inside)};
}

// For each PATH, the one that its folders count as part of. PATHs that are packages for one architecture each, as
// AMD's device wheels are, install into one folder. One that has a library of its own stands alone.
std::vector<std::size_t> folder_roots(const Inventory& inventory) {
  std::vector<std::size_t> roots;
  std::map<std::string, std::size_t> by_pattern;
  for (const InventoryRoot& root : inventory.roots) {
    const std::size_t number = roots.size();
    const auto is_own_library = [number](const RocmFile& library) {
      const LibraryRow* row = library.file.root == number ? library_of_file(library.file.name) : nullptr;
      return row != nullptr && row->kernels == KernelStore::tensile;
    };
    const bool may_share =
        has_fixed_paths(root.name) && !ends_with(root.prefix, "/") && none_of(inventory.rocm_files, is_own_library);
    roots.push_back(may_share ? by_pattern.emplace(find_arch_in_name(root.name).pattern, number).first->second
                              : number);
  }
  return roots;
}

struct FolderFiles {
  std::string path;
  std::map<std::string, TreeFile> files;
  std::vector<std::size_t> binaries;
};

bool is_subfolder(const TreeFile& file) { return ends_with(file.path, "/"); }

KernelFolder folder_of(const InventoryRoot& root, const FolderFiles& found) {
  const std::string path = found.path.substr(0, found.path.find_last_not_of("/!") + 1);
  KernelFolder folder{nullptr, shown_name_in(root, path)};
  folder.path = found.path;
  folder.is_ignored = true;
  for (const auto& [name, file] : found.files) {
    if (file.is_broken_link) {
      folder.out_of_reach.emplace(name, link_to_nowhere());
    } else {
      folder.files.push_back(name);
    }
    folder.is_ignored = folder.is_ignored && (file.is_ignored || is_subfolder(file));
  }
  folder.owner = owner_of(root.prefix + found.path, folder.files);
  folder.binaries = found.binaries;
  folder.read = [files = std::make_shared<decltype(found.files)>(found.files)](const std::string& name) {
    const TreeFile& file = files->at(name);
    return file.is_ignored ? std::nullopt : std::optional(file.artifact.get());
  };
  return folder;
}

}  // namespace

std::vector<KernelFolder> gather_kernel_folders(const std::vector<TreeFile>& files, const Inventory& inventory) {
  const std::vector<std::size_t> roots = folder_roots(inventory);
  std::map<FolderKey, FolderFiles> found;
  for (const TreeFile& file : files) {
    const KernelPlace place = kernel_place(file.path);
    FolderFiles& folder = found[folder_key(roots[file.root], place.folder)];
    const bool is_shared_out = !folder.files.empty() && folder.path != place.folder;
    folder.path = is_shared_out ? folder_key(file.root, place.folder).second : place.folder;
    folder.files.emplace(place.file, file);
  }
  for (std::size_t i = 0; i < inventory.binaries.size() && !found.empty(); ++i) {
    const Binary& binary = inventory.binaries[i];
    if (binary.contents.is_host || binary.contents.bundles.empty()) continue;
    for (const std::string& path : binary.paths) {
      const auto folder = found.find(folder_key(roots[binary.root], kernel_place(path).folder));
      if (folder == found.end()) continue;
      std::vector<std::size_t>& binaries = folder->second.binaries;
      if (binaries.empty() || binaries.back() != i) binaries.push_back(i);
    }
  }
  std::vector<KernelFolder> folders;
  folders.reserve(found.size());
  for (const auto& [key, folder] : found) {
    // Another package may fill a folder that has no file.
    if (all_of(folder.files, [](const auto& named) { return is_subfolder(named.second); })) continue;
    const std::size_t number = key.first;
    InventoryRoot root = inventory.roots[number];
    if (any_of(folder.files, [number](const auto& named) { return named.second.root != number; })) {
      root.name = find_arch_in_name(root.name).pattern;
      root.prefix = prefix_of({root.name});
    }
    folders.emplace_back(folder_of(root, folder)).root = number;
  }
  return folders;
}

}  // namespace rocmprobe
