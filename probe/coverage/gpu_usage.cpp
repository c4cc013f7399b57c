#include "coverage/gpu_usage.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "artifacts/kpack_links.hpp"
#include "artifacts/process/installed_kernel_folder.hpp"
#include "core/arch_names.hpp"
#include "coverage/findings/kernels.hpp"
#include "coverage/run_time_compilers.hpp"
#include "coverage/runtime_version.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

bool is_runtime(const LoadedFile& loaded) { return is_hip_runtime(loader_name(*loaded.file)); }

// The nearest that it needs, or else the process's first.
std::optional<std::size_t> runtime_for(const Process& process, std::size_t file, const std::vector<std::size_t>& all) {
  std::vector<std::size_t> reached{file};
  std::set<std::size_t> seen{file};
  for (std::size_t i = 0; i < reached.size() && all.size() > 1; ++i) {
    if (is_runtime(process.files[reached[i]])) return reached[i];
    for (const Dependency& need : process.files[reached[i]].needs) {
      if (need.file && seen.insert(*need.file).second) reached.push_back(*need.file);
    }
  }
  return all.empty() ? std::nullopt : std::optional(all[0]);
}

std::size_t add_runtime(const Machine& machine, const LoadedFile* loaded, GpuUsage& usage) {
  const auto is_it = [loaded](const UsedRuntime& used) {
    return used.loaded ? loaded != nullptr && used.loaded->file == loaded->file : loaded == nullptr;
  };
  const auto found = std::find_if(usage.runtimes.begin(), usage.runtimes.end(), is_it);
  if (found != usage.runtimes.end()) return static_cast<std::size_t>(found - usage.runtimes.begin());
  usage.runtimes.push_back(loaded != nullptr ? UsedRuntime{*loaded, runtime_at(machine, *loaded)}
                                             : UsedRuntime{{}, {{}, {}, false, false, runtime_settings(machine)}});
  return usage.runtimes.size() - 1;
}

// The loader refuses what it finds under a library's name, if that is no library.
std::optional<Unreadable> problem_of(const LoadedFile& loaded) {
  if (loaded.file->problem) return loaded.file->problem;
  if (!loaded.loader || loaded.file->dynamic.is_loadable) return compiler_doubt(*loaded.file);
  return Unreadable{"is no shared library, though a file needs it as one", "put the library itself in its place"};
}

struct Gathering {
  const Machine& machine;
  const Strings& ignored;
  GpuUsage usage{};
  std::set<std::pair<const InstalledFile*, std::size_t>> seen{};  // each file, with its runtime
};

void add_used_file(const Process& process, const LoadedFile& loaded, std::size_t runtime, Gathering& gathering) {
  Inventory& inventory = gathering.usage.inventory;
  const InstalledFile& file = *loaded.file;
  UsedFile used{loaded, file.contents.is_host ? library_of_file(loader_name(file)) : nullptr};
  if (const auto problem = problem_of(loaded); problem || concerns_gpu_code(file.contents)) {
    std::string_view below = loaded.name;
    const bool is_member = process.is_folder && consume(below, inventory.roots.back().prefix);
    used.binary = inventory.binaries.size();
    inventory.binaries.push_back({loaded.name,
                                  inventory.roots.size() - 1,
                                  {is_member ? std::string(below) : ""},
                                  file.location,
                                  file.contents,
                                  {},
                                  {},
                                  runtime});
    if (problem) inventory.binaries.back().problems.push_back(*problem);
  }
  if (has_kernel_folder(used.row)) {
    used.kernel_folder = inventory.kernel_folders.size();
    KernelFolder& folder =
        inventory.kernel_folders.emplace_back(kernel_folder_of(gathering.machine, *used.row, process, loaded));
    folder.root = inventory.roots.size() - 1;
    folder.runtime = runtime;
    // A glob may match from the folder that is named for the library on, but no name above that.
    const std::size_t own = std::min(folder.name.rfind("/" + std::string(used.row->name)), folder.name.rfind('/')) + 1;
    folder.is_ignored = is_ignored(gathering.ignored, folder.name.substr(0, own), folder.name.substr(own));
  }
  for (const Dependency& need : loaded.needs) {
    if (process.is_folder && !used.missing && is_broken(need) && !is_ignored(gathering.ignored, "", need.name))
      used.missing = need;
  }
  gathering.usage.files.push_back(std::move(used));
}

// The files that a file needs, directly or not, that is not named for a GPU itself.
std::set<const InstalledFile*> linked_for_any_gpu(const Process& process) {
  std::vector<const LoadedFile*> users;
  for (const LoadedFile& loaded : process.files) {
    std::string_view below = loaded.name;
    const bool is_member = process.is_folder && consume(below, join_path(process.name, ""));
    if (!loaded.is_ignored && (!is_member || find_arch_in_name(below).processor.empty())) users.push_back(&loaded);
  }
  std::set<const InstalledFile*> linked;
  for (std::size_t i = 0; i < users.size(); ++i) {
    for (const Dependency& need : users[i]->needs) {
      if (need.file && linked.insert(process.files[*need.file].file.get()).second)
        users.push_back(&process.files[*need.file]);
    }
  }
  return linked;
}

void add_process(const Process& process, Gathering& gathering) {
  GpuUsage& usage = gathering.usage;
  usage.inventory.roots.push_back({process.name, join_path(process.name, "")});
  const std::vector<std::size_t> runtimes = runtimes_in(process);
  const std::set<const InstalledFile*> linked = linked_for_any_gpu(process);
  for (std::size_t i = 0; i < process.files.size(); ++i) {
    const LoadedFile& loaded = process.files[i];
    const LibraryRow* row = library_of_file(loader_name(*loaded.file));
    const bool has_kernels =
        concerns_gpu_code(loaded.file->contents) || (row != nullptr && row->kernels > KernelStore::headers);
    if (loaded.is_ignored || (!has_kernels && !problem_of(loaded))) continue;
    const auto own = runtime_for(process, i, runtimes);
    // Loose code and plugins may come in another PATH than their program's.
    const std::size_t runtime = own ? add_runtime(gathering.machine, &process.files[*own], usage)
                                : usage.runtimes.empty() && has_kernels ? add_runtime(gathering.machine, nullptr, usage)
                                                                        : 0;
    if (!gathering.seen.emplace(loaded.file.get(), runtime).second) continue;
    add_used_file(process, loaded, runtime, gathering);
    if (const auto binary = usage.files.back().binary)
      usage.inventory.binaries[*binary].is_linked_for_any_gpu = linked.count(loaded.file.get()) > 0;
  }
}

void mark_partly_needed(const std::vector<Process>& processes, GpuUsage& usage) {
  NeededOnlyBy users = needed_only_by_compilers(processes);
  for (const UsedFile& used : usage.files) {
    const LibraryRow* user = users[used.loaded.file.get()];
    if (used.binary) usage.inventory.binaries[*used.binary].needed_only_by = user;
    if (used.kernel_folder) usage.inventory.kernel_folders[*used.kernel_folder].needed_only_by = user;
  }
}

// As beside a program that has rocBLAS linked in.
void add_unclaimed_folders(const Processes& processes, Gathering& gathering) {
  std::vector<KernelFolder>& folders = gathering.usage.inventory.kernel_folders;
  const std::size_t claimed = folders.size();
  for (const std::string& path : processes.kernel_folders) {
    const LibraryRow* named = owner_by_name(path);
    const auto has_owner = [&](const LibraryRow* owner) {
      return std::any_of(folders.begin(), folders.begin() + static_cast<std::ptrdiff_t>(claimed),
                         [owner](const KernelFolder& folder) { return folder.owner == owner; });
    };
    if (named != nullptr && has_owner(named)) continue;
    KernelFolder folder = list_kernel_folder(gathering.machine, path, nullptr);
    if (has_owner(folder.owner)) continue;
    if (gathering.usage.runtimes.empty()) add_runtime(gathering.machine, nullptr, gathering.usage);
    folders.push_back(std::move(folder));
  }
}

// The loader takes the paths in its variables as they are.
void follow_kpack_variables(const RuntimeSettings& settings, Binary& library) {
  Strings& paths = library.contents.kpack_reference->search_paths;
  Strings named = settings.only_kpack_archives.empty() ? settings.first_kpack_archives : settings.only_kpack_archives;
  erase_where(named, [](const std::string& path) { return contains(path, "@GFXARCH@"); });
  if (settings.only_kpack_archives.empty()) append(named, paths);
  paths = std::move(named);
  library.kpack.follows_variables = true;
}

void link_installed_kpack(const Machine& machine, ReadDepth depth, Binaries& binaries) {
  const RuntimeSettings settings = runtime_settings(machine);
  const std::size_t count = binaries.size();
  Strings read;
  bool are_all_read = true;
  for (std::size_t i = 0; i < count; ++i) {
    if (!binaries[i].contents.kpack_reference) continue;
    follow_kpack_variables(settings, binaries[i]);
    Faults faults;
    const Strings paths =
        find_kpack_files({machine, faults}, binaries[i].location, *binaries[i].contents.kpack_reference);
    if (!faults.empty()) {
      binaries[i].problems.push_back(
          {"keeps its GPU code in kpack archives, and " + describe(faults[0]), fault_fix(faults[0])});
      are_all_read = false;
    }
    for (const std::string& path : paths) {
      if (is_member(read, path)) continue;
      read.push_back(path);
      const auto archive = read_artifact(machine, resolved(machine, path), {false, depth.hidden_arguments});
      Binary& added =
          binaries.emplace_back(Binary{path, binaries[i].root, {""}, path, archive ? archive->contents : Contents{}});
      if (!archive || !archive->problem) continue;
      added.problems.push_back(*archive->problem);
      are_all_read = false;
    }
  }
  link_kpack_archives(binaries, are_all_read);
}

// One that only lies in a folder, as Triton's does beside a PyTorch for CPUs, shows no use of HIP.
bool asks_for_runtime(const Process& process) {
  const auto needs_it = [](const LoadedFile& loaded) {
    const Strings& needed = loaded.file->dynamic.needed;
    return any_of(needed, is_hip_runtime);
  };
  return (!process.is_folder && !runtimes_in(process).empty()) || any_of(process.files, needs_it);
}

}  // namespace

std::vector<Runtime> runtimes_of(const GpuUsage& usage) {
  std::vector<Runtime> runtimes(std::max<std::size_t>(usage.runtimes.size(), 1));
  for (std::size_t i = 0; i < usage.runtimes.size(); ++i) runtimes[i] = usage.runtimes[i].runtime;
  return runtimes;
}

std::vector<std::size_t> runtimes_in(const Process& process) {
  std::vector<bool> is_needed(process.files.size());
  for (const LoadedFile& loaded : process.files) {
    for (const Dependency& need : loaded.needs) {
      if (need.file) is_needed[*need.file] = true;
    }
  }
  std::vector<std::size_t> needed;
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < process.files.size(); ++i) {
    if (is_runtime(process.files[i])) (is_needed[i] ? needed : others).push_back(i);
  }
  return needed.empty() ? others : needed;
}

GpuUsage gpu_usage_of(const InstalledFiles& files, const Processes& processes, const AuditRules& rules) {
  const Machine& machine = files.machine();
  Gathering gathering{machine, rules.ignored};
  for (const Process& process : processes.all) {
    for (const std::size_t runtime : runtimes_in(process))
      add_runtime(machine, &process.files[runtime], gathering.usage);
  }
  for (const Process& process : processes.all) add_process(process, gathering);
  add_unclaimed_folders(processes, gathering);
  GpuUsage& usage = gathering.usage;
  mark_partly_needed(processes.all, usage);
  link_installed_kpack(machine, files.depth(), usage.inventory.binaries);
  allow_kernels(usage.inventory.binaries, rules.allowed_kernels);
  if (usage.files.empty() && usage.inventory.kernel_folders.empty() && none_of(processes.all, asks_for_runtime))
    usage.runtimes.clear();
  return std::move(usage);
}

}  // namespace rocmprobe
