#include "coverage/gpu_usage.hpp"

#include <tuple>

#include "artifacts/file_names.hpp"
#include "artifacts/process/installed_kernel_folder.hpp"
#include "artifacts/process/runtime_version.hpp"
#include "core/arch_names.hpp"
#include "coverage/findings/kernels.hpp"
#include "coverage/installed_kpack.hpp"
#include "coverage/library_roles.hpp"
#include "host/path.hpp"
#include "machine/install/package_records.hpp"

namespace rocmprobe {
namespace {

Runtime runtime_at(const Machine& machine, const LoadedFile& library) {
  const auto is_kpack_loader = [](const std::string& name) { return library_stem(name) == "rocm_kpack"; };
  Faults then_it_has_no_fallbacks;
  const auto known = version_of_runtime(machine, library);
  return {known ? std::optional(known->version) : std::nullopt, known ? known->source : library.name,
          any_of(library.file->dynamic.needed, is_kpack_loader),
          has_debian_fallbacks({machine, then_it_has_no_fallbacks}, library.file->location), runtime_settings(machine)};
}

// The nearest that it needs, or else the process's first.
std::optional<std::size_t> runtime_for(const Process& process, std::size_t file, const std::vector<std::size_t>& all) {
  for (const std::size_t reached : all.size() > 1 ? reached_from(process, {file}) : std::vector<std::size_t>{}) {
    if (has_item(all, reached)) return reached;
  }
  return all.empty() ? std::nullopt : std::optional(all[0]);
}

// Whether a file that is not named for a GPU needs each, directly or not.
std::vector<bool> linked_for_any_gpu(const Process& process) {
  std::vector<std::size_t> needed;
  for (const LoadedFile& user : process.files) {
    if (user.is_ignored || !find_arch_in_name(user.below).processor.empty()) continue;
    for (const Dependency& need : user.needs) {
      if (need.file) needed.push_back(*need.file);
    }
  }
  std::vector<bool> is_linked(process.files.size());
  for (const std::size_t number : reached_from(process, needed)) is_linked[number] = !process.files[number].is_choice;
  return is_linked;
}

Binary binary_of(const LoadedFile& loaded, std::size_t root) {
  Binary binary{loaded.name, root, {loaded.below}, loaded.file->location, loaded.file->contents};
  if (const auto problem = problem_of(loaded)) binary.problems.push_back(*problem);
  return binary;
}

class UsageGathering {
 public:
  UsageGathering(const Machine& machine, const StartingPoints& starts, const Strings& ignored)
      : machine_(machine), starts_(starts), ignored_(ignored) {
    for (const std::string& path : starts.paths) usage_.inventory.roots.push_back({path, join_path(path, "")});
    usage_.loose_code.roots = usage_.inventory.roots;
    usage_.starts.resize(starts.all.size());
    for (std::size_t i = 0; i < starts.all.size(); ++i) {
      const Process& process = starts.all[i].process;
      for (const std::size_t runtime : runtimes_in(process))
        usage_.starts[i].runtimes.push_back(add_runtime(&process.files[runtime]));
      if (has_required_kernels(process)) paths_with_required_kernels_.insert(starts.all[i].path);
    }
  }

  GpuUsage gather() {
    for (std::size_t i = 0; i < starts_.all.size(); ++i) add_start(i);
    add_unclaimed_folders();
    for (const auto& [loaded, path] : starts_.loose_code) usage_.loose_code.binaries.push_back(binary_of(loaded, path));
    return std::move(usage_);
  }

 private:
  std::size_t add_runtime(const LoadedFile* loaded) {
    const auto [at, is_new] =
        runtimes_.emplace(loaded != nullptr ? loaded->file.get() : nullptr, usage_.runtimes.size());
    if (is_new) {
      usage_.runtimes.push_back(loaded != nullptr
                                    ? UsedRuntime{*loaded, runtime_at(machine_, *loaded)}
                                    : UsedRuntime{{}, {{}, {}, false, false, runtime_settings(machine_)}});
    }
    return at->second;
  }

  std::size_t add_kernel_folder(const StartingPoint& start, const UsedFile& used, const LoadedFile& loaded) {
    std::vector<KernelFolder>& folders = usage_.inventory.kernel_folders;
    KernelFolder& folder = folders.emplace_back(kernel_folder_of(machine_, *used.row, start.process, loaded));
    folder.root = start.path;
    // A glob may match from the folder that is named for the library on, but no name above that.
    const std::size_t own = std::min(folder.name.rfind("/" + std::string(used.row->name)), folder.name.rfind('/')) + 1;
    folder.is_ignored = is_ignored(ignored_, folder.name.substr(0, own), folder.name.substr(own));
    return folders.size() - 1;
  }

  void add_file(std::size_t number, const LoadedFile& loaded, std::size_t runtime, const LibraryRole& role) {
    const StartingPoint& start = starts_.all[number];
    Inventory& inventory = usage_.inventory;
    UsedFile used{loaded, number, row_of(*loaded.file)};
    if (problem_of(loaded) || concerns_gpu_code(loaded.file->contents)) {
      used.binary = inventory.binaries.size();
      inventory.binaries.push_back(binary_of(loaded, start.path));
      inventory.binaries.back().runtime = runtime;
      inventory.binaries.back().role = role;
    }
    if (has_kernel_folder(used.row)) {
      used.kernel_folder = add_kernel_folder(start, used, loaded);
      inventory.kernel_folders.back().runtime = runtime;
      inventory.kernel_folders.back().role = role;
    }
    usage_.files.push_back(std::move(used));
  }

  // The process that needs it most decides.
  void note_use(const UsedFile& used, const LibraryRole& role, bool is_linked_for_any_gpu) {
    if (used.binary) {
      Binary& binary = usage_.inventory.binaries[*used.binary];
      binary.role = stricter_of(binary.role, role);
      binary.is_linked_for_any_gpu = binary.is_linked_for_any_gpu || is_linked_for_any_gpu;
    }
    if (!used.kernel_folder) return;
    KernelFolder& folder = usage_.inventory.kernel_folders[*used.kernel_folder];
    folder.role = stricter_of(folder.role, role);
  }

  void add_start(std::size_t number) {
    const StartingPoint& start = starts_.all[number];
    const Process& process = start.process;
    const std::vector<std::size_t> runtimes = runtimes_in(process);
    const std::vector<bool> is_linked = linked_for_any_gpu(process);
    // An optional library that only lies in a folder is there for the folder's other files.
    const bool is_lying_there =
        start.kind == StartingPoint::in_folder && paths_with_required_kernels_.count(start.path) > 0;
    const std::vector<LibraryRole> roles = roles_in(process, is_lying_there);
    for (std::size_t i = 0; i < process.files.size(); ++i) {
      const LoadedFile& loaded = process.files[i];
      if (loaded.is_ignored || loaded.is_hosts || (!has_kernels(*loaded.file) && !problem_of(loaded))) continue;
      const auto own = runtime_for(process, i, runtimes);
      // Loose code and plugins may come in another PATH than their program's.
      const std::size_t runtime = own ? add_runtime(&process.files[*own])
                                  : usage_.runtimes.empty() && has_kernels(*loaded.file) ? add_runtime(nullptr)
                                                                                         : 0;
      const LibraryRow* row = row_of(*loaded.file);
      const std::string beside = has_kernel_folder(row) ? resolved(machine_, parent_path(loaded.path)) : "";
      const auto [at, is_new] = files_.emplace(std::tuple(loaded.file.get(), runtime, beside), usage_.files.size());
      if (is_new) add_file(number, loaded, runtime, roles[i]);
      note_use(usage_.files[at->second], roles[i], is_linked[i]);
      usage_.starts[number].files.push_back({at->second, is_spared(row, roles[i])});
    }
  }

  // As beside a program that has rocBLAS linked in.
  void add_unclaimed_folders() {
    std::vector<KernelFolder>& folders = usage_.inventory.kernel_folders;
    std::set<const LibraryRow*> owners;
    for (const KernelFolder& folder : folders) owners.insert(folder.owner);
    for (const std::string& path : starts_.kernel_folders) {
      if (owners.count(owner_by_name(path)) > 0) continue;
      KernelFolder folder = list_kernel_folder(machine_, path, nullptr);
      if (owners.count(folder.owner) > 0) continue;
      if (usage_.runtimes.empty()) add_runtime(nullptr);
      folders.push_back(std::move(folder));
    }
  }

  const Machine& machine_;
  const StartingPoints& starts_;
  const Strings& ignored_;
  GpuUsage usage_;
  std::map<const InstalledFile*, std::size_t> runtimes_;
  // By the file, its runtime, and the folder in which it looks for its kernels.
  std::map<std::tuple<const InstalledFile*, std::size_t, std::string>, std::size_t> files_;
  std::set<std::size_t> paths_with_required_kernels_;
};

Binaries take_compared_kernels(Binaries& binaries) {
  Binaries compared;
  for (Binary& file : binaries) {
    KernelCheck kernels = std::exchange(file.contents.kernels, {});
    if (kernels.missing.empty()) continue;
    compared.push_back({file.name, file.root, file.paths, file.location, {}});
    compared.back().contents.kernels.missing = std::move(kernels.missing);
    compared.back().runtime = file.runtime;
  }
  return compared;
}

}  // namespace

std::vector<Runtime> runtimes_of(const GpuUsage& usage) {
  std::vector<Runtime> runtimes(std::max<std::size_t>(usage.runtimes.size(), 1));
  for (std::size_t i = 0; i < usage.runtimes.size(); ++i) runtimes[i] = usage.runtimes[i].runtime;
  return runtimes;
}

// The loader refuses what it finds under a library's name, if that is no library.
std::optional<Unreadable> problem_of(const LoadedFile& loaded) {
  const InstalledFile& file = *loaded.file;
  if (file.problem) return file.problem;
  if (!loaded.loader || (file.dynamic.is_loadable && !is_program_for_library(loaded))) return compiler_doubt(file);
  return Unreadable{"is not a shared library, though a file needs it as one", "put the library itself in its place"};
}

GpuUsage gpu_usage_of(const InstalledFiles& files, const StartingPoints& starts, const AuditRules& rules) {
  GpuUsage usage = UsageGathering(files.machine(), starts, rules.ignored).gather();
  link_installed_kpack(files.machine(), files.depth(), usage.inventory.binaries);
  allow_kernels(usage.inventory.binaries, rules.allowed_kernels);
  if (!rules.kernels) usage.compared_kernels = take_compared_kernels(usage.inventory.binaries);
  return usage;
}

GpuUsage gpu_usage_of(const InstalledFiles& files, const Process& process) {
  const std::string& name = first_of(process.files, [](const LoadedFile& loaded) { return loaded.is_start; })->name;
  return gpu_usage_of(files, {{name}, {{name, StartingPoint::named, 0, process}}}, {});
}

}  // namespace rocmprobe
