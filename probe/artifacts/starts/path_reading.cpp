#include "artifacts/starts/path_reading.hpp"

#include "artifacts/file_names.hpp"
#include "artifacts/kernel_folder.hpp"
#include "artifacts/process/run_time_loads.hpp"
#include "host/parallel.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

std::optional<std::string> path_below(const PathReading& reading, std::string_view path) {
  if (reading.folder.empty() || !consume(path, join_path(reading.folder, ""))) return std::nullopt;
  return std::string(path);
}

std::string prefix_of(const PathReading& reading) { return join_path(reading.found.paths[reading.path], ""); }

void name_in(const PathReading& reading, LoadedFile& loaded) {
  const std::string& location = loaded.file->location;
  auto below = path_below(reading, loaded.name);
  if (!below && is_absolute(loaded.name)) below = path_below(reading, location);
  loaded.is_ignored = !loaded.is_start && (is_ignored_in(reading, loaded.name) || is_ignored_in(reading, location));
  if (loaded.is_ignored && !below && !loaded.is_hosts) reading.found.ignored_files.insert(location);
  loaded.below = below.value_or("");
  if (below) loaded.name = prefix_of(reading) + *below;
  if (loaded.label.empty()) loaded.label = loaded.is_start ? loaded.name : file_name(loaded.path);
}

struct ListedFile {
  std::size_t place;
  std::string path;
  std::string label;
  std::string location;
  FileStatus status;
  Strings links{};  // to it
  InstalledFilePtr read{};
};

std::vector<FolderMember> members_at(const PathReading& reading, const std::string& folder,
                                     const LeavesOut& is_left_out) {
  try {
    return list_below(reading.tools.files.machine(), folder, is_left_out);
  } catch (const Unreadable& unreadable) {
    add_unreadable(reading, folder, unreadable);
    return {};
  }
}

// Without it, its package fails. A library's dead link is often only one that a linker would use.
bool is_python_module(const std::string& path) {
  return !python_package_holding(path).empty() && !starts_with(file_name(path), "lib") &&
         (ends_with(path, ".so") || ends_with(path, ".pyd"));
}

// Returns its kernel folders, whose code is read only when a verdict asks for it.
Strings list_place(const PathReading& reading, std::size_t number, const std::string& place,
                   const LeavesOut& is_left_out, std::vector<ListedFile>& listed) {
  const Machine& machine = reading.tools.files.machine();
  const std::string location = resolved(machine, place);
  const auto status = look_at(machine, place).or_absent();
  const bool is_folder = status && status->kind == FileKind::folder;
  const std::vector<FolderMember> members =
      is_folder ? members_at(reading, location, is_left_out)
                : std::vector<FolderMember>{{{file_name(place), status ? MemberKind::file : MemberKind::broken_link},
                                             location,
                                             status.value_or(FileStatus{})}};
  const std::string prefix = join_path(is_folder ? place : parent_path(place), "");
  std::set<std::string> kernel_folders;
  for (const FolderMember& found : members) note_kernel_folder(prefix, found.member.name, kernel_folders);
  std::map<std::string, Strings> links;
  for (const auto& [member, real, about] : members) {
    if (member.kind == MemberKind::link && about.kind == FileKind::file) links[real].push_back(prefix + member.name);
  }
  std::set<FileIdentity> seen;
  for (const auto& [member, real, about] : members) {
    const bool is_dead = member.kind == MemberKind::broken_link && has_binary_name(member.name);
    if (!member.problem && !is_dead && member.kind != MemberKind::file) continue;
    std::string path = prefix + member.name;
    if (is_ignored_in(reading, path)) {
      reading.found.ignored_files.insert(path);
    } else if (member.problem) {
      add_unreadable(reading, path, *member.problem);
    } else if (ends_with(member.name, "co") && kernel_folders.count(kernel_place(member.name).folder) > 0) {
      continue;
    } else if (is_dead && is_python_module(path)) {
      add_unreadable(reading, path,
                     {"is a link that leads nowhere", "restore its target, or install its package again"});
    } else if (is_dead) {
      reading.found.dead_links.push_back(shown_in(reading, path));
    } else if (seen.insert(about.identity).second) {
      listed.push_back({number, std::move(path), member.name, real, about, links[real]});
    }
  }
  Strings paths;
  for (const std::string& below : kernel_folders) {
    if (!is_ignored_in(reading, prefix + below + "TensileLibrary.dat")) paths.push_back(prefix + below);
  }
  return paths;
}

void read_listed(const InstalledFiles& files, std::vector<ListedFile>& listed) {
  constexpr std::size_t batch = 16;
  in_parallel((listed.size() + batch - 1) / batch, [&](std::size_t number) {
    for (std::size_t i = number * batch; i < std::min(listed.size(), (number + 1) * batch); ++i) {
      InstalledFilePtr file = read_installed(files.machine(), listed[i].location, listed[i].status, files.depth());
      if (file->dynamic.is_loadable || file->problem || concerns_gpu_code(file->contents))
        listed[i].read = std::move(file);
    }
  });
}

// A library is loaded by its soname, which in a farm of links lies in another folder than the file.
std::string path_to_load(const ListedFile& member) {
  const std::string& soname = member.read->dynamic.soname;
  std::string path = member.path;
  for (const std::string& link : file_name(path) == soname ? Strings{} : member.links) {
    if (file_name(link) != soname) continue;
    if (parent_path(link) == parent_path(member.path)) return member.path;
    path = link;
  }
  return path;
}

void leave_out_other_system(const PathReading& reading, std::optional<Os> os, std::vector<ListedFile>& listed) {
  const auto system_using_hip = [&listed](Os system) {
    return any_of(listed, [system](const ListedFile& one) {
      return one.read && one.read->dynamic.is_loadable && os_of(one.read->dynamic) == system && uses_hip(*one.read);
    });
  };
  const Os own = os_of(reading.tools.files.machine());
  const Os other = own == Os::windows ? Os::gnu_linux : Os::windows;
  if (!os) os = !system_using_hip(own) && system_using_hip(other) ? other : own;
  for (ListedFile& one : listed) {
    if (!one.read || one.read->is_loose_code || ends_with(one.path, "co") || os_of(one.read->dynamic) == os) continue;
    // What is damaged, and has no sign of either system, may be for both.
    if (one.read->problem && one.read->dynamic.machine == 0 && !contains(file_name(one.path), ".so")) continue;
    if (uses_hip(*one.read)) reading.found.for_other_system.push_back(shown_in(reading, one.path));
    one.read = nullptr;
  }
}

void leave_out_claimed_folders(FolderContents& contents) {
  std::set<const LibraryRow*> rows;
  for (const LoadedFile& binary : contents.binaries) rows.insert(library_of_file(loader_name(*binary.file)));
  rows.erase(nullptr);
  erase_where(contents.kernel_folders,
              [&rows](const std::string& folder) { return rows.count(owner_by_name(folder)) > 0; });
}

}  // namespace

std::string shown_in(const PathReading& reading, const std::string& path) {
  const auto below = path_below(reading, path);
  return below ? prefix_of(reading) + *below : path == reading.folder ? reading.found.paths[reading.path] : path;
}

// A glob is matched with a PATH's files as the audit matches it, and with the whole path of any other.
bool is_ignored_in(const PathReading& reading, const std::string& path) {
  if (reading.tools.ignored.empty()) return false;
  const auto below = path_below(reading, path);
  return is_ignored(reading.tools.ignored, below ? prefix_of(reading) : "", below.value_or(path));
}

Loader plain_program(LoadTools& tools, const LoadedFile& sample) {
  return {tools.paths, sample.file->dynamic.machine, {"libc.so.6"}};
}

Loader started_program(LoadTools& tools, const LoadedFile& program) {
  Loader loader(tools.paths, program);
  open_at_run_time(tools.files, loader);
  return loader;
}

StartingPoint starting_point_of(const PathReading& reading, Loader loader, std::string name, StartingPoint::Kind kind) {
  open_at_run_time(reading.tools.files, loader);
  StartingPoint start{std::move(name), kind, reading.path, loader.finished()};
  for (LoadedFile& loaded : start.process.files) name_in(reading, loaded);
  start.failures = reading.tools.check.failures_of(start.process);
  return start;
}

void add_unreadable(const PathReading& reading, const std::string& path, const Unreadable& problem) {
  LoadedFile file = unreadable_file(path, problem);
  file.is_start = true;
  if (path == reading.folder) file.name = shown_in(reading, path);
  name_in(reading, file);
  reading.found.all.push_back({file.name, StartingPoint::in_folder, reading.path, {{file}}});
}

std::vector<FolderContents> contents_of(const PathReading& reading, const Strings& places, std::optional<Os> os,
                                        const LeavesOut& is_left_out) {
  std::vector<FolderContents> all(places.size());
  std::vector<ListedFile> listed;
  for (std::size_t i = 0; i < places.size(); ++i)
    all[i].kernel_folders = list_place(reading, i, places[i], is_left_out, listed);
  read_listed(reading.tools.files, listed);
  leave_out_other_system(reading, os, listed);
  for (const ListedFile& member : listed) {
    if (!member.read) continue;
    LoadedFile loaded{reading.tools.files.keep(member.read), path_to_load(member), member.path};
    const InstalledFile& file = *loaded.file;
    if (file.dynamic.is_loadable && !file.problem) {
      loaded.label = member.label;
      all[member.place].binaries.push_back(loaded);
      reading.found.library_folders.emplace(loader_key(loader_name(file)), parent_path(loaded.path));
    } else if (file.problem && !file.is_loose_code && !ends_with(member.path, "co")) {
      add_unreadable(reading, member.path, *file.problem);
    } else {
      all[member.place].loose_code.push_back(loaded);
    }
  }
  for (FolderContents& contents : all) leave_out_claimed_folders(contents);
  return all;
}

void add_unloaded(const PathReading& reading, const FolderContents& contents) {
  for (LoadedFile loaded : contents.loose_code) {
    name_in(reading, loaded);
    reading.found.loose_code.push_back({std::move(loaded), reading.path});
  }
  append(reading.found.kernel_folders, contents.kernel_folders);
}

LibraryNames library_names_of(const std::vector<const LoadedFile*>& binaries) {
  LibraryNames names;
  std::multimap<std::string, const LoadedFile*> users;
  std::vector<const LoadedFile*> pending;
  for (const LoadedFile* binary : binaries) {
    for (const std::string& name : binary->file->dynamic.needed) {
      users.emplace(*names.needed.insert(loader_key(name)).first, binary);
    }
    if (uses_hip(*binary->file)) pending.push_back(binary);
  }
  while (!pending.empty()) {
    const auto [name, is_new] = names.using_hip.insert(loader_key(loader_name(*pending.back()->file)));
    pending.pop_back();
    if (!is_new) continue;
    for (auto [at, end] = users.equal_range(*name); at != end; ++at) pending.push_back(at->second);
  }
  return names;
}

bool is_needed(const LibraryNames& names, const LoadedFile& binary) {
  return names.needed.count(loader_key(loader_name(*binary.file))) + names.needed.count(file_name(binary.path)) > 0;
}

bool concerns_hip(const Process& process, const std::vector<std::size_t>& files, const LibraryNames& names) {
  const auto is_missed = [&](const Dependency& need) {
    return !is_library_found(process, need) && names.using_hip.count(loader_key(need.name)) > 0;
  };
  return any_of(files, [&](std::size_t number) {
    return uses_hip(*process.files[number].file) || any_of(process.files[number].needs, is_missed);
  });
}

bool program_concerns_hip(const Process& process, const LibraryNames& names) {
  std::vector<std::size_t> roots;
  for (const LoadStep& step : process.steps) {
    if (step.root != 0) roots.push_back(step.root);
  }
  for (const Dependency& need : process.files[0].needs) {
    if (need.file && !process.files[*need.file].is_preloaded) roots.push_back(*need.file);
  }
  roots = reached_from(process, roots);
  roots.push_back(0);
  return concerns_hip(process, roots, names);
}

bool is_part_of_runtime(const LoadedFile& binary) {
  const std::string name = loader_name(*binary.file);
  return is_part_of_hip(name) || is_beneath_hip(name) || (is_rocm_dll(name) && !is_of_rocm(name));
}

}  // namespace rocmprobe
