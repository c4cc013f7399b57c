#include "artifacts/folder.hpp"

#include <set>

#include "host/error.hpp"
#include "host/files.hpp"
#include "host/path.hpp"
#include "host/resolve.hpp"

namespace rocmprobe {
namespace {

bool lies_in(const std::string& path, const std::string& folder) {
  return starts_with(join_path(path, ""), join_path(folder, ""));
}

// No link leads out of a sysroot.
FileStatus status_inside(const Machine& machine, const std::string& path) {
  FileStatus status = file_status(machine.sysroot + path);
  if (!status.is_link || is_live(machine)) return status;
  const ResolvedPath target = host_path(machine, path);
  status = target.error ? FileStatus{} : file_status(target.path);
  if (target.error) status.error = target.error;
  status.is_link = true;
  return status;
}

FolderMember look_at(const Machine& machine, std::string name, const std::string& path, const std::string& root) {
  FolderMember found{{std::move(name)}, path, status_inside(machine, path)};
  const FileStatus& status = found.status;
  if (status.is_link && (is_not_there(status.error) || status.error == std::errc::too_many_symbolic_link_levels)) {
    found.member.kind = MemberKind::broken_link;
  } else if (status.error) {
    found.member.problem = {"cannot be looked at: " + status.error.message(), "check the permissions on the way to it"};
  } else {
    if (status.is_link) found.location = real_path(machine, path).value_or(path);
    // A link into the folder leads to what is read under its own name, and a link to a folder above it is a loop.
    const bool is_alias = status.is_link && (lies_in(found.location, root) || lies_in(root, found.location));
    found.member.kind = is_alias            ? MemberKind::link
                        : status.is_folder  ? MemberKind::folder
                        : status.is_regular ? MemberKind::file
                                            : MemberKind::special;
  }
  return found;
}

}  // namespace

std::vector<FolderMember> list_below(const Machine& machine, const std::string& location) {
  std::vector<std::pair<std::string, std::string>> pending;  // names and paths, the next one last
  const auto add_names = [&](const std::string& prefix, const std::string& folder) -> std::optional<Unreadable> {
    const Listing listing = list_folder(machine, folder);
    if (listing.error) return Unreadable{"cannot be listed: " + listing.error.message(), "check its permissions"};
    for (auto name = listing.names.rbegin(); name != listing.names.rend(); ++name)
      pending.emplace_back(prefix + *name, join_path(folder, *name));
    return std::nullopt;
  };
  if (const auto problem = add_names("", location)) throw Unreadable(*problem);

  std::vector<FolderMember> members;
  std::set<std::string> entered;
  while (!pending.empty()) {
    FolderMember& found = members.emplace_back(look_at(machine, pending.back().first, pending.back().second, location));
    pending.pop_back();
    if (found.member.kind != MemberKind::folder) continue;
    if (entered.insert(found.location).second) {
      found.member.problem = add_names(found.member.name + "/", found.location);
    } else {
      found.member.kind = MemberKind::link;
    }
  }
  return members;
}

}  // namespace rocmprobe
