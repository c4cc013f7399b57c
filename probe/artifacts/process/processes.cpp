#include "artifacts/process/processes.hpp"

#include "artifacts/file_names.hpp"
#include "artifacts/folder.hpp"
#include "artifacts/kernel_folder.hpp"
#include "artifacts/tree.hpp"
#include "host/files.hpp"
#include "host/parallel.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Whether each file that lies in a PATH is ignored.
using IgnoredFiles = std::map<FileIdentity, bool>;

LoadedFile unreadable_member(const std::string& name, const Unreadable& problem) {
  return {std::make_shared<InstalledFile>(InstalledFile{name, {}, {}, {}, problem}), name, name};
}

bool is_kernel_file(const std::string& name, const std::set<std::string>& kernel_folders) {
  return ends_with(name, "co") && kernel_folders.count(kernel_place(name).folder) > 0;
}

std::vector<LoadedFile> members_of(InstalledFiles& files, const std::string& folder, const Strings& ignored,
                                   IgnoredFiles& known, Processes& processes) {
  const Machine& machine = files.machine();
  const std::string prefix = join_path(folder, "");
  const std::string location = resolved(machine, folder);
  const std::vector<FolderMember> listed = list_below(machine, location);
  std::set<std::string> kernel_folders;
  for (const FolderMember& found : listed)
    note_kernel_folder(join_path(location, ""), found.member.name, kernel_folders);
  for (const std::string& below : kernel_folders) {
    if (!is_ignored(ignored, prefix, below + "TensileLibrary.dat")) processes.kernel_folders.push_back(prefix + below);
  }

  std::vector<LoadedFile> members;
  std::vector<const FolderMember*> wanted;
  std::set<FileIdentity> seen;
  for (const FolderMember& found : listed) {
    const Member& member = found.member;
    if (!member.problem && member.kind != MemberKind::file) continue;
    const bool is_left_out = is_ignored(ignored, prefix, member.name);
    processes.ignored_files += is_left_out ? 1 : 0;
    if (member.problem) {
      if (!is_left_out) members.push_back(unreadable_member(prefix + member.name, *member.problem));
      continue;
    }
    if (!ignored.empty()) known.emplace(found.status.identity, true).first->second &= is_left_out;
    if (!is_left_out && !is_kernel_file(member.name, kernel_folders) && seen.insert(found.status.identity).second)
      wanted.push_back(&found);
  }

  std::vector<InstalledFilePtr> read(wanted.size());
  constexpr std::size_t batch = 64;
  in_parallel((wanted.size() + batch - 1) / batch, [&](std::size_t number) {
    for (std::size_t i = number * batch; i < std::min(wanted.size(), (number + 1) * batch); ++i) {
      InstalledFilePtr file = read_installed(machine, wanted[i]->location, wanted[i]->status, files.depth());
      if (file->dynamic.is_loadable || file->problem || concerns_gpu_code(file->contents)) read[i] = std::move(file);
    }
  });
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const std::string& name = wanted[i]->member.name;
    if (read[i]) members.push_back({files.keep(read[i]), join_path(location, name), prefix + name});
  }
  return members;
}

// A glob is matched with a PATH's files as the audit matches it, and with the whole path of any other.
void mark_ignored(const Strings& ignored, const IgnoredFiles& known, Processes& processes) {
  for (Process& process : processes.all) {
    for (LoadedFile& loaded : process.files) {
      const auto in_path = known.find(loaded.file->identity);
      if (!loaded.loader) continue;
      loaded.is_ignored = in_path != known.end() ? in_path->second : is_ignored(ignored, "", loaded.name);
      processes.ignored_files += loaded.is_ignored && in_path == known.end() ? 1U : 0U;
    }
  }
}

}  // namespace

Processes load_paths(InstalledFiles& files, const Strings& paths, const Strings& ignored) {
  require_paths(files.machine(), paths);
  Processes processes;
  Strings folders;
  for (const std::string& path : paths) {
    if ((*look_at(files.machine(), path)).kind == FileKind::folder) {
      add_distinct(folders, path);
    } else if (is_ignored(ignored, path.substr(0, path.rfind('/') + 1), file_name(path))) {
      ++processes.ignored_files;
    } else {
      processes.all.push_back(load_file(files, path));
    }
  }
  const std::vector<Process> named = folders.empty() ? std::vector<Process>{} : processes.all;
  IgnoredFiles known;
  for (const std::string& folder : folders) {
    std::vector<LoadedFile> members;
    try {
      members = members_of(files, folder, ignored, known, processes);
    } catch (const Unreadable& unreadable) {
      members = {unreadable_member(folder, unreadable)};
    }
    processes.all.push_back(load_together(files, folder, std::move(members), named));
  }
  mark_ignored(ignored, known, processes);
  return processes;
}

}  // namespace rocmprobe
