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

// Stands for the root below which packages are installed.
constexpr std::string_view where_installed = "!/";

// pip puts NAME.data/purelib and NAME.data/platlib with the wheel's other files, and NAME.data/data in the prefix.
std::string_view path_from_wheel(std::string_view path) {
  const std::size_t slash = path.find('/');
  if (slash == std::string_view::npos || !ends_with(path.substr(0, slash), ".data")) return path;
  path.remove_prefix(slash);
  if (!consume(path, "/purelib/")) consume(path, "/platlib/");
  return path;
}

// Where a file will lie. Packages that fix their paths make one tree, and any other is a folder of its own.
std::string plain(std::string shown) {
  const std::size_t end = shown.rfind(into_package[0]);
  if (const std::string package = shown.substr(0, end); end != std::string::npos && has_fixed_paths(package)) {
    const std::string_view path = std::string_view(shown).substr(end + 1);
    return normal_path(std::string(where_installed).append(ends_with(package, ".whl") ? path_from_wheel(path) : path));
  }
  std::replace(shown.begin(), shown.end(), into_package[0], '/');
  return normal_path(shown);
}

bool is_at_fixed_path(const std::string& shown) { return starts_with(plain(shown), where_installed); }

bool finds_itself(const FolderUser& user, const std::string& name) {
  return takes_for_itself(*user.row, name.substr(name.rfind('!') + 1));
}

bool is_own_version(const FolderUser& user, const std::string& version) {
  return looks_in_version(*user.row, file_name(plain(user.file.name)), version);
}

// Where the library looks, under each of its names. Debian's folder has a version in it.
Strings places_of(const FolderUser& user, const std::string& version) {
  Strings places;
  for (const std::string& name : user.names) {
    if (!finds_itself(user, name)) continue;
    const std::string beside = plain(name) + "/../";
    for (const std::string& place : folder_places(*user.row, file_name(plain(name))))
      places.push_back(normal_path(beside + place));
    if (is_own_version(user, version))
      places.push_back(normal_path(beside + std::string(user.row->name) + "/" + version + "/library"));
  }
  return places;
}

bool is_on_the_way(const std::string& shown_link, const FolderUser& user) {
  const std::string link = plain(shown_link);
  return any_of(places_of(user, file_name(ends_with(link, "/library") ? parent_path(link) : link)),
                [&link](const std::string& place) { return starts_with(place + "/", link + "/"); });
}

// A link may lead to another package's folder too.
bool may_be_linked(const Inventory& inventory, const std::string& folder, const FolderUser& user) {
  const std::string version = file_name(parent_path(folder));
  const bool is_of_other_version = is_digit(version[0]) && !is_own_version(user, version);
  const auto may_lead_there = [&](const std::string& link) {
    return is_on_the_way(link, user) && (!is_of_other_version || file_name(plain(link)) != user.row->name);
  };
  const auto leads_there = [&](const auto& outward) {
    const std::string& target = outward.second;
    const std::string start = is_absolute(target) ? std::string(where_installed) : plain(outward.first) + "/../";
    return may_lead_there(outward.first) && starts_with(folder + "/", normal_path(start + target + "/"));
  };
  return any_of(inventory.folder_links, may_lead_there) || any_of(inventory.outward_folder_links, leads_there);
}

Shipment shipment_of_folder(const KernelFolder& folder) { return shipment_of({folder.name, folder.root, folder.path}); }

// A package that has the library itself is another build of it.
bool is_meant_for(const KernelFolder& folder, const FolderUser& user, const std::vector<FolderUser>& users) {
  const Shipment shipment = shipment_of_folder(folder);
  const auto is_beside = [&](const FolderUser& other) {
    return other.row == user.row && shipment_of(other.file) == shipment;
  };
  return folder.owner == user.row && (is_beside(user) || none_of(users, is_beside));
}

bool may_be_found(const Inventory& inventory, const KernelFolder& folder, const FolderUser& user,
                  const std::vector<FolderUser>& users) {
  if (folder.owner != user.row) return false;
  const std::string name = plain(folder.name);
  const bool is_in_place = is_member(places_of(user, file_name(parent_path(name))), name);
  const bool are_fixed = is_at_fixed_path(inventory.roots[folder.root].prefix + shown_path(folder.path)) &&
                         is_at_fixed_path(user.file.name);
  if (folder.is_ignored || (is_in_place && !are_fixed)) return true;
  if (!is_meant_for(folder, user, users)) return false;
  // It is not known how these two will be installed.
  if (!are_fixed && shipment_of_folder(folder) != shipment_of(user.file)) return true;
  // A static library looks beside the program. Any library that does not find itself looks in the usual install.
  return is_in_place || ends_with(user.file.name, ".a") || may_be_linked(inventory, name, user) ||
         (places_of(user, "").empty() &&
          ends_with(name, join_path(std::string(default_library_folder.substr(1)), usual_place(*user.row))));
}

bool finds_folder(const Inventory& inventory, const FolderUser& user, const std::vector<FolderUser>& users) {
  return any_of(inventory.kernel_folders,
                [&](const KernelFolder& folder) { return may_be_found(inventory, folder, user, users); });
}

// Whether it has the library, and each copy of that finds its folder.
bool was_in_order(const Inventory& baseline, const LibraryRow* row) {
  std::vector<FolderUser> users = folder_users(baseline);
  erase_where(users, [row](const FolderUser& user) { return user.row != row; });
  return !users.empty() && all_of(users, [&](const FolderUser& user) { return finds_folder(baseline, user, users); });
}

// `own` is a folder that is meant for it, or nullptr.
Finding absence_finding(const Inventory& inventory, const FolderUser& user, const KernelFolder* own,
                        const Strings& archs) {
  const std::string& name = user.file.name;
  const std::string variable(user.row->folder.variable);
  const std::string place = name.substr(0, name.find_last_of("/!") + 1) + usual_place(*user.row);
  const std::string need = name + " needs its kernel folder, which belongs in " + place;
  const auto is_in_its_way = [&user](const std::string& link) { return is_on_the_way(link, user); };
  if (const std::string* link = first_of(inventory.broken_links, is_in_its_way)) {
    const auto [problem, fix] = link_to_nowhere();
    return about_file(undecided(Code::file_unreadable, need + ", and " + *link + " " + problem, fix), *link, archs);
  }
  const auto finding = [&](const std::string& message, const std::string& fix) {
    return about_file((user.row->is_optional ? warning : undecided)(Code::kernel_folder_absent, message, fix, {}), name,
                      archs);
  };
  if (own == nullptr) {
    return finding(need + ", and none of the audited files is such a folder",
                   "ship that folder with it; if another package has it, audit the two together");
  }
  const std::string way_out =
      "; if " + variable + " will name the folder, add the folder to this command, or leave it out with --ignore";
  if (places_of(user, "").empty()) {
    return finding(name + " does not look in " + own->name + ": it was renamed, and so does not find its own place",
                   "keep the library's name, as with auditwheel's --exclude and a copy of your own" + way_out);
  }
  return finding(need + ", and does not look in " + own->name, "move the folder" + way_out);
}

}  // namespace

Findings absent_folder_findings(const Inventory& inventory, const TargetIds& expected, const Inventory* baseline,
                                bool has_losses) {
  Findings findings;
  if (expected.empty() && baseline == nullptr) return findings;
  const std::vector<FolderUser> users = folder_users(inventory);
  for (const FolderUser& user : users) {
    if (finds_folder(inventory, user, users)) continue;
    const KernelFolder* own = first_of(inventory.kernel_folders,
                                       [&](const KernelFolder& folder) { return is_meant_for(folder, user, users); });
    // The baseline shows a folder that has gone as lost files.
    if (!expected.empty() || ((own != nullptr || !has_losses) && was_in_order(*baseline, user.row)))
      findings.push_back(absence_finding(inventory, user, own, to_strings(expected)));
  }
  return findings;
}

}  // namespace rocmprobe
