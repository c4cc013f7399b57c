#include "coverage/audit/absent_folders.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

std::string package_of(const std::string& name) { return name.substr(0, name.rfind(into_package) + 1); }

std::string plain(std::string path) {
  std::replace(path.begin(), path.end(), into_package[0], '/');
  return normal_path(path);
}

// Where the library looks, under each of its names. Debian's folder has a version in it.
Strings places_of(const Binary& library, const LibraryRow& row, const InventoryRoot& root, const std::string& version) {
  Strings places;
  for (const std::string& path : library.paths) {
    const std::string beside = plain(shown_name_in(root, path)) + "/../";
    for (const std::string& place : words(row.folders)) places.push_back(normal_path(beside + place));
    places.push_back(normal_path(beside + std::string(row.name) + "/" + version + "/library"));
  }
  return places;
}

// Where one of the two is in another PATH or package, it is not known how they will be installed.
bool may_be_found(const KernelFolder& folder, const Binary& library, const InventoryRoot& root) {
  if (folder.root != library.root || package_of(folder.name + "/") != package_of(library.name)) return true;
  const std::string name = plain(folder.name);
  return is_member(places_of(library, *folder.owner, root, file_name(parent_path(name))), name);
}

const std::string* broken_link_on_the_way(const Inventory& inventory, const Binary& library, const LibraryRow& row) {
  return first_of(inventory.broken_links, [&](const std::string& shown) {
    const std::string link = plain(shown);
    const std::string version = file_name(ends_with(link, "/library") ? parent_path(link) : link);
    return any_of(places_of(library, row, inventory.roots[library.root], is_digit(version[0]) ? version : "0"),
                  [&link](const std::string& place) { return starts_with(place + "/", link + "/"); });
  });
}

}  // namespace

Findings absent_folder_findings(const Inventory& inventory, const TargetIds& expected) {
  Findings findings;
  for (const Binary& file : inventory.binaries) {
    const LibraryRow* row = file.contents.is_host && !file.contents.is_debug ? library_of_file(file.name) : nullptr;
    if (expected.empty() || row == nullptr || row->kernels != KernelStore::tensile) continue;
    std::string misplaced;
    const auto is_its_own = [&](const KernelFolder& folder) {
      if (folder.owner == row) misplaced = folder.name;
      return folder.owner == row && may_be_found(folder, file, inventory.roots[file.root]);
    };
    if (any_of(inventory.kernel_folders, is_its_own)) continue;
    const std::string place = file.name.substr(0, file.name.find_last_of("/!") + 1) + words(row->folders).back();
    const std::string need = file.name + " needs its kernel folder, which belongs in " + place;
    if (const std::string* link = broken_link_on_the_way(inventory, file, *row)) {
      const auto [problem, fix] = link_to_nowhere();
      findings.push_back(about_file(undecided(Code::file_unreadable, need + ", and " + *link + " " + problem, fix),
                                    *link, to_strings(expected)));
      continue;
    }
    if (row->is_optional) continue;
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
