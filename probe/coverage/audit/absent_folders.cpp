#include "coverage/audit/absent_folders.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// A library that needs a kernel folder.
struct FolderUser {
  const LibraryRow* row;
  ShippedFile file;
  Strings names;  // as they are shown: its own, and those of the links to it
};

std::vector<FolderUser> folder_users(const Inventory& inventory) {
  std::vector<FolderUser> users;
  std::set<std::string> seen;
  const auto add = [&](const ShippedFile& file, const Strings& names) {
    const LibraryRow* row = library_of_file(file.name);
    if (row != nullptr && row->kernels == KernelStore::tensile && seen.insert(file.name).second)
      users.push_back({row, file, names});
  };
  for (const Binary& file : inventory.binaries) {
    if (file.contents.is_debug) seen.insert(file.name);
    if (!file.contents.is_host) continue;
    Strings names;
    for (const std::string& path : file.paths) names.push_back(shown_name_in(inventory.roots[file.root], path));
    add({file.name, file.root, file.paths[0]}, names);
  }
  // Those that have no GPU code of their own.
  for (const RocmFile& library : inventory.rocm_files) {
    if (library.is_judged) add(library.file, {library.file.name});
  }
  return users;
}

std::string plain(std::string path) {
  std::replace(path.begin(), path.end(), into_package[0], '/');
  return normal_path(path);
}

// It finds its own file among those that are loaded by the name in the path, which auditwheel changes.
bool finds_itself(const FolderUser& user, const std::string& name) {
  return contains(lower(name.substr(name.rfind('!') + 1)), std::string(user.row->name) + ".");
}

// Where the library looks, under each of its names. Debian's folder has a version in it.
Strings places_of(const FolderUser& user, const std::string& version) {
  Strings places;
  for (const std::string& name : user.names) {
    if (!finds_itself(user, name)) continue;
    const std::string beside = plain(name) + "/../";
    for (const std::string& place : words(user.row->folders)) places.push_back(normal_path(beside + place));
    places.push_back(normal_path(beside + std::string(user.row->name) + "/" + version + "/library"));
  }
  return places;
}

const std::string* link_on_the_way(const Strings& links, const FolderUser& user) {
  return first_of(links, [&](const std::string& shown) {
    const std::string link = plain(shown);
    const std::string version = file_name(ends_with(link, "/library") ? parent_path(link) : link);
    return any_of(places_of(user, is_digit(version[0]) ? version : "0"),
                  [&link](const std::string& place) { return starts_with(place + "/", link + "/"); });
  });
}

Shipment shipment_of_folder(const KernelFolder& folder) { return shipment_of({folder.name, folder.root, folder.path}); }

bool may_be_found(const Inventory& inventory, const KernelFolder& folder, const FolderUser& user,
                  const std::vector<FolderUser>& users) {
  const std::string name = plain(folder.name);
  if (folder.is_ignored || is_member(places_of(user, file_name(parent_path(name))), name)) return true;
  // It is not known how two packages will be installed, but one that has the library itself is another build of it.
  const Shipment shipment = shipment_of_folder(folder);
  if (shipment != shipment_of(user.file)) {
    return none_of(
        users, [&](const FolderUser& other) { return other.row == user.row && shipment_of(other.file) == shipment; });
  }
  // A static library looks beside the program. Any library that does not find itself looks in the usual install.
  return ends_with(user.file.name, ".a") || link_on_the_way(inventory.folder_links, user) != nullptr ||
         (places_of(user, "0").empty() && ends_with(name, "opt/rocm/lib/" + words(user.row->folders).back()));
}

Finding absence_finding(const Inventory& inventory, const FolderUser& user, const Strings& archs) {
  const std::string& name = user.file.name;
  const std::string variable(user.row->folder_variable);
  const std::string place = name.substr(0, name.find_last_of("/!") + 1) + words(user.row->folders).back();
  const std::string need = name + " needs its kernel folder, which belongs in " + place;
  if (const std::string* link = link_on_the_way(inventory.broken_links, user)) {
    const auto [problem, fix] = link_to_nowhere();
    return about_file(undecided(Code::file_unreadable, need + ", and " + *link + " " + problem, fix), *link, archs);
  }
  const auto finding = [&](const std::string& message, const std::string& fix) {
    return about_file((user.row->is_optional ? warning : undecided)(Code::kernel_folder_absent, message, fix, {}), name,
                      archs);
  };
  const KernelFolder* own = first_of(inventory.kernel_folders, [&user](const KernelFolder& folder) {
    return folder.owner == user.row && shipment_of_folder(folder) == shipment_of(user.file);
  });
  if (own == nullptr) {
    return finding(need + ", and no PATH has one for it",
                   "ship that folder with it; if another package has it, audit the two together");
  }
  const std::string way_out =
      "; if " + variable + " will name the folder, give that as a PATH too, or leave it out with --ignore";
  if (places_of(user, "0").empty()) {
    return finding(name + " does not look in " + own->name + ": it was renamed, and so does not find its own place",
                   "keep the library's name, as with auditwheel's --exclude and a copy of your own" + way_out);
  }
  return finding(need + ", and does not look in " + own->name, "move the folder" + way_out);
}

}  // namespace

Findings absent_folder_findings(const Inventory& inventory, const TargetIds& expected) {
  Findings findings;
  if (expected.empty()) return findings;
  const std::vector<FolderUser> users = folder_users(inventory);
  for (const FolderUser& user : users) {
    const auto is_its_own = [&](const KernelFolder& folder) {
      return folder.owner == user.row && may_be_found(inventory, folder, user, users);
    };
    if (none_of(inventory.kernel_folders, is_its_own))
      findings.push_back(absence_finding(inventory, user, to_strings(expected)));
  }
  return findings;
}

}  // namespace rocmprobe
