#include "coverage/audit/absent_folders.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

std::string package_of(const std::string& name) { return name.substr(0, name.rfind(into_package) + 1); }

// Where one of the two is in another PATH or package, it is not known how they will be installed.
bool may_be_found(const KernelFolder& folder, const Binary& library, const InventoryRoot& root) {
  if (folder.root != library.root || package_of(folder.name + "/") != package_of(library.name)) return true;
  const auto plain = [](std::string path) {
    std::replace(path.begin(), path.end(), into_package[0], '/');
    return normal_path(path);
  };
  const std::string name = plain(folder.name);
  return any_of(library.paths, [&](const std::string& path) {
    const std::string beside = plain(shown_name_in(root, path)) + "/../";
    Strings places = words(folder.owner->folders);
    // Debian's has a version in it.
    places.push_back(std::string(folder.owner->name) + "/" + file_name(parent_path(name)) + "/library");
    return any_of(places, [&](const std::string& place) { return normal_path(beside + place) == name; });
  });
}

}  // namespace

Findings absent_folder_warnings(const Inventory& inventory, const TargetIds& expected) {
  Findings findings;
  for (const Binary& file : inventory.binaries) {
    const LibraryRow* row = file.contents.is_host && !file.contents.is_debug ? library_of_file(file.name) : nullptr;
    if (expected.empty() || row == nullptr || row->kernels != KernelStore::tensile || row->is_optional) continue;
    std::string misplaced;
    const auto is_its_own = [&](const KernelFolder& folder) {
      if (folder.owner == row) misplaced = folder.name;
      return folder.owner == row && may_be_found(folder, file, inventory.roots[file.root]);
    };
    if (any_of(inventory.kernel_folders, is_its_own)) continue;
    const std::string place = file.name.substr(0, file.name.find_last_of("/!") + 1) + words(row->folders).back();
    const std::string need = file.name + " needs its kernel folder, which belongs in " + place;
    findings.push_back(about_file(
        misplaced.empty()
            ? warning(Code::kernel_folder_absent, need + ", and no PATH has one",
                      "ship that folder with it; if another package has it, audit the two together")
            : warning(Code::kernel_folder_absent, need + ", and does not look in " + misplaced,
                      "move the folder, unless a link or " + std::string(row->folder_variable) + " leads to it"),
        file.name, to_strings(expected)));
  }
  return findings;
}

}  // namespace rocmprobe
