#include "coverage/libs/library_service.hpp"

#include <algorithm>

#include "artifacts/process/loader.hpp"
#include "core/arch.hpp"
#include "coverage/findings/lacks.hpp"
#include "coverage/library_roles.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Its members' code, as if it were one shared library.
Process static_library_process(const Machine& machine, const std::string& location) {
  InstalledFile file{location};
  const Inventory inventory =
      take_inventory({Root{{location, MemberKind::file, {}, read_artifact(machine, location)}}}, {});
  if (!inventory.binaries.empty()) {
    const Binary& whole = inventory.binaries.back();
    file.contents = whole.contents;
    if (!whole.problems.empty()) file.problem = whole.problems[0];
  }
  file.contents.is_host = true;
  file.dynamic.is_loadable = true;
  LoadedFile loaded{std::make_shared<InstalledFile>(file), location, location};
  loaded.is_start = true;
  return {{loaded}};
}

// A program loads it by its soname from the folder that it was linked in, and a link there may lead to another folder.
std::string path_as_loaded(InstalledFiles& files, const std::string& linked) {
  const Machine& machine = files.machine();
  const std::string location = resolved(machine, linked);
  const std::string folder = resolved(machine, parent_path(linked));
  const auto file = folder == parent_path(location) ? std::nullopt : files.at(location).or_absent();
  const std::string path = file ? join_path(folder, loader_name(**file)) : location;
  return resolved(machine, path) == location ? path : location;
}

// Any library in the install's folders may have GPU code. What else a library needs is the system's business.
bool may_limit_gpus(const std::string& path, const Strings& folders) {
  const LibraryRow* row = library_of_file(path);
  return row != nullptr ? !row->is_optional : is_member(folders, parent_path(path)) && !is_part_of_hip(path);
}

std::optional<Finding> first_unread(const Process& process, const InstalledLibrary& library, const Strings& folders) {
  const auto unreadable = [&](const Message& what, const Message& fix) {
    return undecided(Code::file_unreadable, "the GPUs that " + describe(library) + " serves are unknown: " + what, fix);
  };
  for (const LoadedFile& loaded : process.files) {
    const InstalledFile& file = *loaded.file;
    if (loaded.is_start || may_limit_gpus(loaded.path, folders)) {
      if (file.problem) return unreadable(loaded.name + " " + file.problem->problem, file.problem->fix);
      if (!file.dynamic.is_loadable) return unreadable(loaded.name + " is not a shared library", "install it again");
      if (const auto doubt = compiler_doubt(file)) return unreadable(loaded.name + " " + doubt->problem, doubt->fix);
    }
    for (const Dependency& need : loaded.needs) {
      const auto& miss = need.near_miss;
      if (miss && miss->fault && may_limit_gpus(miss->path, folders))
        return unreadable(describe(*miss->fault), fault_fix(*miss->fault));
      const LibraryRow* needed = need.file ? nullptr : library_of_file(need.name);
      if (needed != nullptr && !needed->is_optional)
        return unreadable(loaded.name + " needs " + need.name + ", which is not found",
                          "install " + std::string(needed->title));
    }
  }
  return std::nullopt;
}

// A library goes on without an optional one that it links, as rocBLAS does without hipBLASLt.
bool bears_on(const Unit& unit, const InstalledLibrary& library) {
  return !compiles_at_run_time(unit.library) && (!is_optional(unit) || unit.library == library.row);
}

Service unit_service(const LibraryCode& code, const Unit& unit, const TargetId& gpu) {
  const Inventory& inventory = code.usage.inventory;
  // The question is about the library, so of its runtime only the fallbacks count, without which Debian's lack GPUs.
  std::vector<Runtime> runtimes(code.usage.runtimes.size());
  for (std::size_t i = 0; i < runtimes.size(); ++i)
    runtimes[i].has_fallbacks = code.usage.runtimes[i].runtime.has_fallbacks;
  const bool falls_back = any_of(runtimes, [](const Runtime& runtime) { return runtime.has_fallbacks; });
  const Fit fit = fit_of(inventory, unit, gpu, falls_back ? &runtimes : nullptr);
  const Status status = verdict_of(fit, Standard::serves).status;
  if (status == Status::ok) return {};
  const bool is_own = unit.kernel_folder ? unit.library == code.library.row : unit.name == inventory.roots[0].name;
  const std::string title = is_own                    ? describe(code.library)
                            : unit.library != nullptr ? std::string(unit.library->title)
                                                      : unit.name;
  const std::string subject = is_own ? title : describe(code.library) + " links " + title + ", which";
  const std::string lack = subject + " " + lack_in_words(fit, gpu.processor);
  if (status == Status::unknown) {
    if (fit.folder) return {status, lack + " " + fit.folder->problem.problem, fit.folder->problem.fix, unit.name};
    return {status, subject + " may or may not have " + gpu.processor, "check it with `rocmprobe audit`", unit.name};
  }
  const auto search_fix =
      unit.kernel_folder ? folder_search_fix(inventory.kernel_folders[*unit.kernel_folder], *fit.folder) : std::nullopt;
  return {status,
          lack + (fit.folder ? ": " + folder_lack_in_words(*fit.folder, gpu) : ""),
          search_fix.value_or("install a " + (unit.library != nullptr ? std::string(unit.library->title) : "build") +
                              " that has " + gpu.processor + ", or set ROCM_PATH to an install with one"),
          unit.name,
          fit.lack,
          fit.is_for_some_calls ? title : ""};
}

bool needs_matrix(const LibraryCode& code) { return code.library.row != nullptr && code.library.row->needs_matrix; }

Service matrix_service(const InstalledLibrary& library, const std::string& processor) {
  const Arch* arch = find_arch(processor);
  const std::string need = describe(library) + " needs matrix instructions, and ";
  const std::string& from = library.package.empty() ? library.include_dir : library.package;
  if (arch == nullptr || arch->matrix == Matrix::unknown) {
    return {Status::unknown, need + "it is not known whether " + processor + " has them",
            "name a GPU that `rocmprobe archs` lists, or leave " + library.name + " out of the needed libraries", from};
  }
  if (arch->matrix != Matrix::none) return {};
  return {Status::missing, need + processor + " has none",
          "build only for GPUs that have them, which `rocmprobe archs` shows", from};
}

std::string gpu_header_of(const InstalledLibrary& library) {
  const bool has_one = library.row != nullptr && !library.row->gpu_header.empty() && !library.include_dir.empty();
  return has_one ? join_path(library.include_dir, library.row->gpu_header) : "";
}

// By the compiler's macros in its conditions, as in `#elif defined(__gfx942__)`. None if it tests for a whole family,
// as with __GFX11__, since the list is then not all.
Strings gpus_tested_for(std::string_view header) {
  Strings gpus;
  while (!header.empty()) {
    const std::string_view line = trim(consume_line(header));
    if (!starts_with(line, "#")) continue;
    for (const std::string& word : words(line.substr(0, std::min(line.find("//"), line.find("/*"))), " \t()!&|")) {
      if (starts_with(word, "__GFX")) return {};
      if (starts_with(word, "__gfx")) add_distinct(gpus, join(words(word, "_"), "-"));
    }
  }
  return gpus;
}

void read_gpu_header(const Machine& machine, LibraryCode& code) {
  const std::string path = gpu_header_of(code.library);
  if (path.empty()) return;
  const Found<std::string> header = read_text(machine, path);
  if (const auto& fault = header.fault()) {
    code.unread = undecided(Code::file_unreadable,
                            "the GPUs that " + describe(code.library) + " serves are unknown: " + describe(*fault),
                            fault_fix(*fault), path);
  } else if (!header.error()) {
    code.named_gpus = gpus_tested_for(*header);
  }
}

Service header_service(const LibraryCode& code, const std::string& processor) {
  if (code.named_gpus.empty() || processor == spirv_target) return matrix_service(code.library, processor);
  if (is_member(code.named_gpus, processor)) return {};
  return {Status::missing, describe(code.library) + " does not support " + processor,
          "build only for " + in_words(code.named_gpus, "or") + ", or install a version that has " + processor,
          gpu_header_of(code.library)};
}

}  // namespace

LibraryCode read_library_code(InstalledFiles& files, const InstalledLibrary& library, const Strings& folders) {
  LibraryCode code{library};
  read_gpu_header(files.machine(), code);
  if (library.is_only_headers) return code;
  if (library.library.empty()) {
    code.unread = undecided(
        Code::file_unreadable,
        "the GPUs that " + describe(library) + " serves are unknown: its CMake package is there, but not the library",
        "install the library itself", library.package);
    return code;
  }
  const Machine& machine = files.machine();
  const std::string location = resolved(machine, library.library);
  const Process process = ends_with(location, ".a") ? static_library_process(machine, location)
                                                    : load_file(files, path_as_loaded(files, library.library), folders);
  code.unread = first_unread(process, library, folders);
  code.usage = gpu_usage_of(files, process);
  // A kpack archive comes after its library, and has the better reason.
  const Binaries& binaries = code.usage.inventory.binaries;
  for (auto at = binaries.rbegin(); at != binaries.rend(); ++at) {
    const Binary& binary = *at;
    const bool is_of_kpack = binary.contents.kpack_reference || ends_with(binary.name, ".kpack");
    if (code.unread || binary.problems.empty() || !is_of_kpack) continue;
    code.unread =
        undecided(Code::file_unreadable, binary.name + " " + binary.problems[0].problem, binary.problems[0].fix);
  }
  for (Unit& unit : units_of(code.usage.inventory)) {
    if (bears_on(unit, library)) code.units.push_back(std::move(unit));
  }
  return code;
}

Service service_of(const LibraryCode& code, const TargetId& gpu) {
  if (needs_matrix(code) && !code.unread) return header_service(code, gpu.processor);
  Service worst;
  if (code.unread) worst = {Status::unknown, code.unread->message, code.unread->fix, code.unread->from};
  for (const Unit& unit : code.units) {
    const Service own = unit_service(code, unit, gpu);
    if (own.status < worst.status) worst = own;
  }
  return worst;
}

bool serves_every_gpu(const LibraryCode& code) { return !code.unread && !needs_matrix(code) && code.units.empty(); }

Strings processors_to_try(const LibraryCode& code) {
  Strings processors;
  for (const Arch& arch : arch_table()) processors.emplace_back(arch.name);
  for (const Unit& unit : code.units) {
    for (const TargetId& held : targets_in(code.usage.inventory, unit)) add_distinct(processors, held.processor);
  }
  for (const std::string& named : code.named_gpus) add_distinct(processors, named);
  const auto is_no_gpu = [](const std::string& name) { return is_generic(name) || name == spirv_target; };
  erase_where(processors, is_no_gpu);
  return processors;
}

}  // namespace rocmprobe
