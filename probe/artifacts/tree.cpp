#include "artifacts/tree.hpp"

#include <set>

#include "artifacts/file_names.hpp"
#include "artifacts/folder.hpp"
#include "artifacts/images.hpp"
#include "artifacts/kpack_links.hpp"
#include "bytes/stores.hpp"
#include "core/finding.hpp"
#include "host/files.hpp"
#include "host/parallel.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct TreeReading {
  const WalkOptions& options;
  const Progress& progress;
};

std::shared_ptr<Artifact> unreadable_artifact(const Unreadable& problem) {
  auto artifact = std::make_shared<Artifact>();
  artifact->problem = problem;
  return artifact;
}

// Nothing that was read counts, since which members those were is a matter of chance.
std::shared_ptr<Artifact> over_budget() { return unreadable_artifact(over_unpacking_limit()); }

// `folder` is the budget of the PATH, if that is a folder.
std::shared_ptr<Artifact> read_within_budget(const std::function<Input()>& open, std::uint64_t size,
                                             const std::string& name, const Place& place, const WalkOptions& options,
                                             UnpackBudget* folder) {
  UnpackBudget budget(size, folder);
  try {
    return walk_file(open, name, place, options, budget);
  } catch (const OverBudget&) {
    if (folder != nullptr && folder->is_spent()) throw;
    return over_budget();
  }
}

std::shared_ptr<Artifact> read_from_disk(const std::string& location, std::uint64_t size, const std::string& name,
                                         const Place& place, const TreeReading& reading, UnpackBudget* folder) {
  const std::string shown = place.path.empty() ? name : place.prefix + place.path;
  const auto open = [&] {
    auto file = std::make_unique<FileBytes>(location, [&](std::size_t bytes) {
      if (reading.progress) reading.progress(shown, bytes);
    });
    const Span bytes = file->span();
    return Input(bytes, std::move(file));
  };
  auto artifact = read_within_budget(open, size, name, place, reading.options, folder);
  if (artifact) artifact->location = location;
  return artifact;
}

Entries read_folder_members(const std::string& location, const std::string& prefix, const TreeReading& reading) {
  const std::vector<FolderMember> listed = list_below({}, location);
  Entries members;
  std::map<FileIdentity, std::size_t> first_names;
  std::vector<std::size_t> files;
  std::uint64_t size = 0;
  for (const auto& [member, path, status] : listed) {
    Entry& entry = members.emplace_back(Entry{member.name, member.kind});
    if (member.problem) entry.artifact = unreadable_artifact(*member.problem);
    if (member.problem || member.kind != MemberKind::file) continue;
    entry.is_ignored = is_ignored(reading.options.ignored, prefix, member.name);
    if (entry.is_ignored) continue;
    if (!first_names.emplace(status.identity, members.size() - 1).second) {
      entry.kind = MemberKind::hard_link;
      continue;
    }
    files.push_back(members.size() - 1);
    size += status.size;
  }

  UnpackBudget budget(size);
  in_parallel(files.size(), [&](std::size_t number) {
    const auto& [member, path, status] = listed[files[number]];
    members[files[number]].artifact =
        read_from_disk(path, status.size, member.name, {prefix, member.name}, reading, &budget);
  });
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto first = first_names.find(listed[i].status.identity);
    const bool is_link = members[i].kind == MemberKind::link || members[i].kind == MemberKind::hard_link;
    if (is_link && first != first_names.end()) members[i].artifact = members[first->second].artifact;
  }
  assemble_images(members, budget);
  return members;
}

Entry read_path(const std::string& name, const std::string& location, const TreeReading& reading) {
  const FileStatus status = look_at({}, location).or_absent().value_or(FileStatus{});  // opening it gives the reason
  const bool is_folder = status.kind == FileKind::folder;
  Entry root{name, is_folder ? MemberKind::folder : MemberKind::file};
  if (!is_folder) {
    root.is_ignored = is_ignored(reading.options.ignored, name.substr(0, name.rfind('/') + 1), file_name(name));
    if (!root.is_ignored)
      root.artifact = read_from_disk(location, status.size, file_name(name), {prefix_of(root), ""}, reading, nullptr);
    return root;
  }
  try {
    auto folder = std::make_shared<Artifact>();
    folder->members = read_folder_members(location, prefix_of(root), reading);
    root.artifact = folder;
  } catch (const Unreadable& unreadable) {
    root.artifact = unreadable_artifact(unreadable);
  } catch (const OverBudget&) {
    root.artifact = over_budget();
  }
  return root;
}

std::vector<const Artifact*> files_on_disk(const Root& root) {
  std::vector<const Artifact*> files;
  if (!root.entry.artifact) return files;
  files.push_back(root.entry.artifact.get());
  for (const Entry& member : root.entry.artifact->members) {
    if (member.artifact && !member.artifact->location.empty()) files.push_back(member.artifact.get());
  }
  return files;
}

// A library's archives lie beside it, whether or not they were named.
void add_kpack_archives(Tree& tree, const TreeReading& reading) {
  Faults then_they_may_ship_separately;
  const FileSearch search(own_files, then_they_may_ship_separately);
  std::set<std::string> known;
  for (const Root& root : tree) {
    for (const Artifact* file : files_on_disk(root)) known.insert(file->location);
  }
  for (Root& root : tree) {
    for (const Artifact* file : files_on_disk(root)) {
      if (!file->contents.kpack_reference) continue;
      for (const std::string& path : find_kpack_files(search, file->location, *file->contents.kpack_reference)) {
        if (!known.insert(path).second || is_ignored(reading.options.ignored, "", path)) continue;
        Entry archive = read_path(path, path, reading);
        if (archive.artifact && (archive.artifact->contents.kpack_archive || archive.artifact->problem))
          root.referenced.push_back(std::move(archive));
      }
    }
  }
}

}  // namespace

void require_paths(const Machine& machine, const Strings& paths) {
  for (const std::string& path : paths) {
    if (path.empty())
      refuse(malformed(Code::usage, "a path is given, but empty", "check the variable or the pattern that gave it"));
    const Found<FileStatus> status = look_at(machine, path);
    if (!status.error()) continue;
    refuse(malformed(
        Code::usage,
        in_quotes(path) + " " + status.why_not(path) + (is_live(machine) ? "" : " in the sysroot " + machine.sysroot),
        is_live(machine) ? "check the path, and that the build made it" : "give the path as it is seen from inside"));
  }
}

Tree read_tree(const Strings& paths, const WalkOptions& options, const Progress& progress) {
  require_paths({}, paths);
  std::vector<std::pair<std::string, std::string>> distinct;  // names and locations
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    const std::string location = resolved({}, path);
    if (seen.insert(location).second) distinct.emplace_back(path, location);
  }
  const TreeReading reading{options, progress};
  Tree tree(distinct.size());
  in_parallel(tree.size(),
              [&](std::size_t i) { tree[i].entry = read_path(distinct[i].first, distinct[i].second, reading); });
  add_kpack_archives(tree, reading);
  return tree;
}

std::shared_ptr<const Artifact> read_one_file(const std::string& location, const WalkOptions& options) {
  const std::uint64_t size =
      look_at({}, location).or_absent().value_or(FileStatus{}).size;  // opening it gives the reason
  return read_from_disk(location, size, file_name(location), {}, {options, {}}, nullptr);
}

Unreadable over_unpacking_limit() {
  return {"unpacks to more than the limit of 1,000 times its size plus 1 GiB",
          "check that it is the file that you meant; if it is, unpack it and audit the result"};
}

Root read_root(const std::string& name, const Span& bytes, const WalkOptions& options) {
  Entry root{name};
  root.artifact = read_within_budget([&bytes] { return Input(bytes); }, bytes.size(), name, {prefix_of(root), ""},
                                     options, nullptr);
  return {root};
}

std::string prefix_of(const Entry& root) {
  return root.kind == MemberKind::folder ? join_path(root.name, "") : root.name + "!";
}

}  // namespace rocmprobe
