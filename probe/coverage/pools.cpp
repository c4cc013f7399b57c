#include "coverage/pools.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "artifacts/file_names.hpp"
#include "core/arch_names.hpp"

namespace rocmprobe {
namespace {

// A folder or a package that has pooled files in or below it.
struct PoolFolder {
  std::size_t root = 0;
  std::optional<std::size_t> parent;  // nothing for a PATH
  std::string name;
  Strings processors{};  // of all the pooled files below it; it stops at two
  std::map<std::string, std::size_t> children{};
  std::map<std::string, std::size_t> child_patterns{};  // how many children have each name, but for an architecture
  bool has_unread_files = false;                        // in or below it
  bool is_unread = false;                               // itself: a folder or a package, in part or whole
};
using PoolFolders = std::vector<PoolFolder>;  // the PATHs first

struct PooledFile {
  std::size_t binary;
  std::size_t folder;
  const std::string* path;
};

std::size_t add_folders(PoolFolders& folders, const Binary& file, const std::string& path) {
  Strings names = split(path, '/');
  names.pop_back();
  const Strings processors = processors_of(targets_in(file.contents.bundles));
  std::size_t at = file.root;
  for (std::size_t i = 0;; ++i) {
    for (const std::string& processor : processors) {
      if (folders[at].processors.size() < 2) add_distinct(folders[at].processors, processor);
    }
    if (i == names.size()) return at;
    const auto [child, is_new] = folders[at].children.emplace(names[i], folders.size());
    const std::size_t parent = std::exchange(at, child->second);
    if (!is_new) continue;
    ++folders[parent].child_patterns[find_arch_in_name(names[i]).pattern];
    folders.push_back({file.root, parent, names[i]});
  }
}

void mark_unread(PoolFolders& folders, const Binary& file) {
  std::size_t at = file.root;
  folders[at].has_unread_files = true;
  for (const std::string& name : words(file.paths[0], "/")) {
    auto child = folders[at].children.find(name);
    if (child == folders[at].children.end()) child = folders[at].children.find(name + "!");
    if (child == folders[at].children.end()) return;
    at = child->second;
    folders[at].has_unread_files = true;
  }
  folders[at].is_unread = true;
}

// rocblas, for lib/librocblas.so.5 or bin/rocblas.dll.
std::set<std::string> names_of_libraries(const Inventory& inventory) {
  std::set<std::string> names;
  for (const Binary& file : inventory.binaries) {
    std::string_view name = std::string_view(file.paths[0]).substr(file.paths[0].rfind('/') + 1);
    consume(name, "lib");
    if (file.contents.is_host) names.emplace(name.substr(0, name.find('.')));
  }
  return names;
}

bool path_names_arch(const PoolFolders& folders, std::optional<std::size_t> at) {
  for (; at; at = folders[*at].parent) {
    if (!find_arch_in_name(folders[*at].name).processor.empty()) return true;
  }
  return false;
}

// The folder whose pool the files of `start` belong to.
std::size_t pool_folder_of(const PoolFolders& folders, std::size_t start, const std::set<std::string>& libraries) {
  std::size_t pool = start;
  for (std::size_t at = start; folders[at].parent; at = *folders[at].parent) {
    const PoolFolder& folder = folders[at];
    const ArchInName named = find_arch_in_name(folder.name);
    // One package does not speak for another, nor one library's kernels for another's.
    if (ends_with(folder.name, "!") && !path_names_arch(folders, at)) break;
    if (named.processor.empty() && libraries.count(folder.name) > 0) break;
    // As amd-gfx110x is, beside amd-gfx942.
    const bool is_variant = !named.processor.empty() && folders[*folder.parent].child_patterns.at(named.pattern) > 1;
    if (is_variant || (pool == at && folder.processors.size() == 1)) pool = *folder.parent;
  }
  return pool;
}

std::size_t path_length_of(const PoolFolders& folders, std::size_t at) {
  std::size_t length = 0;
  for (; folders[at].parent; at = *folders[at].parent) length += folders[at].name.size() + 1;
  return length;
}

// The deepest folder that holds them all.
std::string common_folder(const std::vector<PooledFile>& files) {
  std::string_view common = *files[0].path;
  for (const PooledFile& file : files) {
    const auto differ = std::mismatch(common.begin(), common.end(), file.path->begin(), file.path->end());
    common = common.substr(0, static_cast<std::size_t>(differ.first - common.begin()));
  }
  common = common.substr(0, common.rfind('/') + 1);
  return std::string(common.substr(0, common.size() - (ends_with(common, into_package) ? 2 : common.empty() ? 0 : 1)));
}

Unit pool_of(const Inventory& inventory, const PoolFolders& folders, std::size_t at,
             const std::vector<PooledFile>& files) {
  Unit unit{UnitKind::code_objects, {}, {}, !folders[at].has_unread_files};
  for (std::optional<std::size_t> above = at; above; above = folders[*above].parent)
    unit.is_whole = unit.is_whole && !folders[*above].is_unread;
  const std::size_t start = path_length_of(folders, at);
  for (const PooledFile& file : files) {
    const std::string named_for = find_arch_in_name(std::string_view(*file.path).substr(start)).processor;
    if (unit.files.empty() || unit.files.back().binary != file.binary) unit.files.push_back({file.binary});
    if (unit.files.back().named_for.empty()) unit.files.back().named_for = named_for;
  }
  const Binary& first = inventory.binaries[files[0].binary];
  unit.name = unit.files.size() == 1 ? first.name : shown_name_in(inventory.roots[first.root], common_folder(files));
  return unit;
}

}  // namespace

bool is_pooled(const Binary& file) {
  if (file.contents.is_host || file.contents.bundles.empty()) return false;
  return file.contents.is_pack || processors_of(targets_in(file.contents.bundles)).size() == 1;
}

std::vector<Unit> code_object_pools(const Inventory& inventory, const std::vector<bool>& is_left_out) {
  PoolFolders folders;
  for (std::size_t root = 0; root < inventory.roots.size(); ++root) folders.push_back({root, std::nullopt, ""});
  std::vector<PooledFile> files;
  for (std::size_t i = 0; i < inventory.binaries.size(); ++i) {
    const Binary& file = inventory.binaries[i];
    if (!is_pooled(file) || is_left_out[i]) continue;
    for (const std::string& path : file.paths) files.push_back({i, add_folders(folders, file, path), &path});
  }
  for (const Binary& file : inventory.binaries) {
    if (!file.problems.empty()) mark_unread(folders, file);
  }

  const std::set<std::string> libraries = names_of_libraries(inventory);
  std::map<std::size_t, std::size_t> pool_folders;
  std::map<std::size_t, std::vector<PooledFile>> pools;
  for (const PooledFile& file : files) {
    if (pool_folders.count(file.folder) == 0)
      pool_folders[file.folder] = pool_folder_of(folders, file.folder, libraries);
    pools[pool_folders[file.folder]].push_back(file);
  }
  std::vector<Unit> units;
  units.reserve(pools.size());
  for (const auto& [folder, members] : pools) units.push_back(pool_of(inventory, folders, folder, members));
  return units;
}

}  // namespace rocmprobe
