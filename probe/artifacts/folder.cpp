#include "artifacts/folder.hpp"

#include <set>

#include "host/path.hpp"

namespace rocmprobe {
namespace {

bool lies_in(const std::string& path, const std::string& folder) {
  return starts_with(join_path(path, ""), join_path(folder, ""));
}

FolderMember member_at(const Machine& machine, std::string name, const std::string& path, const std::string& root) {
  FolderMember found{{std::move(name)}, path, {}};
  // `path` has no link before its end, and one there must not lead out of a sysroot.
  const Found<FileStatus> entry = look_at_entry(machine.sysroot + path);
  const bool is_link = !entry.error() && (*entry).kind == FileKind::link;
  const Found<FileStatus> status = is_link ? look_at(machine, path) : entry;
  const std::error_code error = status.error();
  if (is_link && (is_not_there(error) || error == std::errc::too_many_symbolic_link_levels)) {
    found.member.kind = MemberKind::broken_link;
  } else if (error) {
    found.member.problem = {"cannot be looked at: " + error.message(), "check the permissions on the way to it"};
  } else {
    found.status = *status;
    if (is_link) found.location = resolved(machine, path);
    // A link into the folder leads to what is read under its own name, and a link to a folder above it is a loop.
    const bool is_alias = is_link && (lies_in(found.location, root) || lies_in(root, found.location));
    found.member.kind = is_alias                                ? MemberKind::link
                        : found.status.kind == FileKind::folder ? MemberKind::folder
                        : found.status.kind == FileKind::file   ? MemberKind::file
                                                                : MemberKind::special;
  }
  return found;
}

}  // namespace

std::vector<FolderMember> list_below(const Machine& machine, const std::string& location,
                                     const LeavesOut& is_left_out) {
  std::vector<std::pair<std::string, std::string>> pending;  // names and paths, the next one last
  const auto add_names = [&](const std::string& prefix, const std::string& folder) -> std::optional<Unreadable> {
    const Found<Strings> names = list_folder(machine, folder);
    if (names.error()) return Unreadable{"cannot be listed: " + names.error().message(), "check its permissions"};
    for (auto name = (*names).rbegin(); name != (*names).rend(); ++name)
      pending.emplace_back(prefix + *name, join_path(folder, *name));
    return std::nullopt;
  };
  if (const auto problem = add_names("", location)) throw Unreadable(*problem);

  std::vector<FolderMember> members;
  std::set<std::string> entered;
  while (!pending.empty()) {
    FolderMember& found =
        members.emplace_back(member_at(machine, pending.back().first, pending.back().second, location));
    pending.pop_back();
    if (is_left_out && is_left_out(found)) {
      members.pop_back();
      continue;
    }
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
