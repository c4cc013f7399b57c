#include "coverage/runs/failure_findings.hpp"

#include "artifacts/file_names.hpp"
#include "artifacts/python/environment.hpp"
#include "core/library_table.hpp"
#include "host/demangle.hpp"
#include "host/file_search.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"
#include "machine/install/search_steps.hpp"

namespace rocmprobe {
namespace {

Message near_miss_in_words(const NearMiss& miss) {
  if (miss.fault) return miss.path + " " + problem_of(*miss.fault, miss.path);
  return miss.path + (miss.kind == NearMiss::not_in_cache ? " is not in /etc/ld.so.cache, until ldconfig is run"
                                                          : " is for another kind of machine");
}

// Beside the process's own files, in the PATHs, or in an install of ROCm.
std::string missing_library_fix(LoadTools& tools, const StartingPoints& starts, const Process& process,
                                const LoadFailure& failure) {
  Faults then_no_place_is_advised;
  const FileSearch files(tools.files.machine(), then_no_place_is_advised);
  const std::string& name = failure.need.name;
  const LoadedFile& user = process.files[failure.file];
  if (const auto& miss = failure.need.near_miss; miss && miss->kind == NearMiss::not_in_cache)
    return "run `ldconfig`, or add " + parent_path(miss->path) + " to LD_LIBRARY_PATH";
  if (contains(name, "/")) return "install it there";
  Strings folders{origin_of(user), normal_path(join_path(origin_of(user), "../lib"))};
  if (const auto listed = starts.library_folders.find(name); listed != starts.library_folders.end())
    folders.push_back(listed->second);
  for (const LoadedFile& loaded : process.files) add_distinct(folders, origin_of(loaded));
  if (const std::string root = variable_text(files.machine(), "ROCM_PATH"); is_absolute(root))
    folders.push_back(join_path(root, "lib"));
  for (const char* glob : {"rocm*/lib", "rocm*/core*/lib"}) append(folders, files.find_paths("/opt", glob));
  for (const std::string& folder : folders) {
    const auto& found = tools.files.at(join_path(folder, name)).or_absent();
    if (found && (*found)->dynamic.machine == user.file->dynamic.machine)
      return "add " + resolved(files.machine(), folder) + ", which has it, to LD_LIBRARY_PATH";
  }
  for (const std::string& folder : folders) {
    for (const std::string& path : files.find_paths(folder, escape_glob(name) + ".*")) {
      const auto& found = tools.files.at(path).or_absent();
      if (found && (*found)->dynamic.soname == name && (*found)->dynamic.machine == user.file->dynamic.machine)
        return "make a link of that name to " + normal_path(path);
    }
  }
  if (is_member({"libtorch_hip.so", "libc10_hip.so"}, name) && !python_package_holding(user.path).empty())
    return "install PyTorch for ROCm, which has it, in this environment";
  return "install it, or add its folder to LD_LIBRARY_PATH";
}

std::string missing_dll_fix(LoadTools& tools, const StartingPoints& starts, const Process& process,
                            const LoadFailure& failure) {
  const Machine& machine = tools.files.machine();
  const std::string& name = failure.need.name;
  Strings folders;
  if (const auto listed = starts.library_folders.find(loader_key(name)); listed != starts.library_folders.end())
    folders.push_back(listed->second);
  Faults then_no_place_is_advised;
  for (const char* variable : root_variables) {
    if (const std::string root = variable_text(machine, variable); is_absolute(root))
      folders.push_back(join_path(root, "bin"));
  }
  append(folders, FileSearch(machine, then_no_place_is_advised).find_paths(sdk_folder(machine), "*/bin"));
  append(folders, search_path(machine, "PATH"));
  const bool is_python = process.dll_host.is_python;
  for (const std::string& folder : folders) {
    const auto path = tools.paths.dlls().path_in(folder, name);
    const auto found = path ? tools.files.at(*path).or_absent() : std::nullopt;
    if (!found || (*found)->dynamic.machine != process.files[failure.file].file->dynamic.machine) continue;
    return "add " + resolved(machine, folder) + ", which has it, " +
           (is_python ? "with os.add_dll_directory(): Python does not search PATH" : "to PATH");
  }
  if (is_hip_runtime(name) || is_comgr(name)) return "install a display driver or a HIP SDK of AMD's that has it";
  if (is_visual_cpp_runtime(name)) return "install Microsoft's Visual C++ runtime";
  return is_python ? "put it beside " + process.files[failure.file].name + ", or install the package that has it"
                   : "put it beside the program, or add its folder to PATH";
}

Finding missing_library(LoadTools& tools, const StartingPoints& starts, const Process& process,
                        const LoadFailure& failure) {
  const Dependency& need = failure.need;
  const std::string& user = process.files[failure.file].name;
  const char* relation = need.is_opened                                     ? " finds no GPU without "
                         : failure.kind == LoadFailure::library_when_called ? " crashes if it calls "
                                                                            : " needs ";
  const Message message = user + relation + need.name + ", which the loader does not find" +
                          (need.near_miss ? ": " + near_miss_in_words(*need.near_miss) : "");
  const std::string fix =
      (is_for_windows(process) ? missing_dll_fix : missing_library_fix)(tools, starts, process, failure);
  const bool is_unseen = failure.kind == LoadFailure::library_unseen ||
                         (failure.kind == LoadFailure::library_when_called && process.system->defaults.empty());
  if (!is_unseen) return (stops_loading(failure) ? unmet : warning)(Code::library_missing, message, fix, {});
  return (is_doubt(failure) ? undecided : warning)(
      Code::library_missing, message + ", unless it is in System32, which cannot be seen from here",
      fix + "; if every user has it, give --ignore " + need.name, {});
}

Finding off_path_doubt(const Process& process, const LoadFailure& failure) {
  const std::string folder = parent_path(process.files[failure.need.file.value()].name);
  return undecided(Code::library_missing,
                   process.files[failure.file].name + " needs " + failure.need.name + ", which is in " + folder +
                       ", and the loader looks there only if the program tells it to",
                   process.dll_host.is_python ? "if the package does, copy the DLL beside the file that needs it"
                                              : "add that folder to PATH, or put the DLL beside the program");
}

// A later copy of the library may have what the one that is loaded lacks.
std::optional<std::string> hidden_copy_fix(LoadTools& tools, const Process& process, const LoadFailure& failure) {
  if (!failure.need.file) return std::nullopt;
  const LoadedFile& taken = process.files[*failure.need.file];
  for (const std::string& path : tools.paths.copies_of(process, failure.file, failure.need.name)) {
    const InstalledFilePtr& copy = *tools.files.at(path);
    if (copy->dynamic.machine != taken.file->dynamic.machine || !tools.check.would_mend(copy, process, failure))
      continue;
    return normal_path(path) + " has that, and " + taken.name +
           " hides it: update or remove that one, or put the other " +
           (is_for_windows(process) ? "beside the program" : "in LD_PRELOAD");
  }
  return std::nullopt;
}

std::string rebuild_fix(const Machine& machine, const StartingPoint& start, const LoadFailure& failure) {
  const std::string package = distribution_holding(machine, start.process.files[failure.file].path);
  if (package == "torch")
    return "install torch again, and see that " + row_of(start.process.system->os).library_path +
           " gives it no other libraries";
  if (!package.empty()) return "install a build of " + package + " that is for this environment's PyTorch and ROCm";
  const bool may_be_plugin = start.kind != StartingPoint::package && !start.process.has_program && !failure.need.file;
  return std::string("use the libraries that it was built with, or build it again with these") +
         (may_be_plugin ? "; if it is a plugin, add its program to this command" : "");
}

Finding missing_symbols(LoadTools& tools, const StartingPoint& start, const LoadFailure& failure) {
  const Process& process = start.process;
  const LoadedFile& user = process.files[failure.file];
  Strings names;
  for (std::size_t i = 0; i < failure.symbols.size(); ++i)
    names.push_back(i < 2 ? in_quotes(demangled(failure.symbols[i].name)) : "");
  const std::string lack = failure.need.file ? process.files[*failure.need.file].name + " does not define"
                                             : "none of the loaded libraries defines";
  const std::string fix =
      hidden_copy_fix(tools, process, failure).value_or(rebuild_fix(tools.files.machine(), start, failure));
  const std::string symbols = in_words(first_few(names, 2));
  if (failure.kind == LoadFailure::symbol)
    return unmet(Code::symbol_missing, user.name + " needs " + symbols + ", which " + lack, fix);
  return warning(Code::symbol_missing, user.name + " crashes if it calls " + symbols + ", which " + lack, fix);
}

Finding finding_of_kind(LoadTools& tools, const StartingPoints& starts, const StartingPoint& start,
                        const LoadFailure& failure) {
  const Process& process = start.process;
  const std::string& user = process.files[failure.file].name;
  const Dependency& need = failure.need;
  switch (failure.kind) {
    case LoadFailure::library:
    case LoadFailure::library_when_called:
    case LoadFailure::library_unseen:
      return missing_library(tools, starts, process, failure);
    case LoadFailure::library_off_path:
      return off_path_doubt(process, failure);
    case LoadFailure::library_behind_other:
      return undecided(Code::library_missing,
                       user + " needs " + need.name + ", and the loader may stop before it comes to " +
                           process.files[need.file.value()].name + ": " + near_miss_in_words(need.near_miss.value()),
                       "remove that one, or take its folder off PATH");
    case LoadFailure::version:
      return unmet(Code::symbol_version_missing,
                   user + " needs " + in_words(need.missing_versions) + " of " + need.name + ", which " +
                       process.files[need.file.value()].name + " does not define",
                   hidden_copy_fix(tools, process, failure)
                       .value_or("put a newer one first on LD_LIBRARY_PATH, or use a build for the one that is here"));
    case LoadFailure::symbol:
    case LoadFailure::symbol_when_called:
      return missing_symbols(tools, start, failure);
    case LoadFailure::executable_stack:
      return unmet(Code::stack_executable,
                   user + " asks for an executable stack, which dlopen refuses from glibc 2.41 on",
                   "run `patchelf --clear-execstack` on it, or use a newer build");
    case LoadFailure::not_for_dlopen:
      return unmet(Code::library_missing, user + " was linked with -z nodlopen, so dlopen refuses it",
                   "link it without that, or name the program that links it");
    case LoadFailure::unreadable:
      return undecided(Code::file_unreadable, user + " " + failure.problem.problem, failure.problem.fix);
    default:
      return (stops_loading(failure) ? unmet : warning)(Code::library_missing,
                                                        user + " is started by " + need.name + ", which is not there",
                                                        "use a build for this system's C library", {});
  }
}

}  // namespace

Finding failure_finding(LoadTools& tools, const StartingPoints& starts, const StartingPoint& start,
                        const LoadFailure& failure) {
  return about_file(finding_of_kind(tools, starts, start, failure),
                    is_about_a_need(failure) ? failure.need.name : start.process.files[failure.file].name);
}

Finding mismatch_finding(const std::string& package, const Mismatch& mismatch) {
  const std::string& what = mismatch.what;
  const std::string torch = what.empty() ? "torch" : "torch " + what;
  const std::string rocm_torch =
      "uninstall it, and install torch from an index for ROCm; pip's usual index has no such build";
  const std::string ignore = "; or if the program never imports it, give --ignore " + package;
  const auto made = [&package](Code code, const Message& message, const Message& fix) {
    return about_file(unmet(code, message, fix), package);
  };
  switch (mismatch.kind) {
    case Mismatch::torch_for_cuda:
      return made(Code::package_not_for_rocm, torch + " is built for CUDA, and uses no AMD GPU", rocm_torch);
    case Mismatch::torch_for_cpu:
      return made(Code::package_not_for_rocm, torch + " is built for the CPU alone, and uses no GPU", rocm_torch);
    case Mismatch::code_for_cuda:
      return made(Code::package_not_for_rocm, package + " is built for CUDA: " + what + " needs " + mismatch.detail,
                  "install a build of " + package + " for ROCm" + ignore);
    case Mismatch::code_for_cpu:
      return made(Code::package_not_for_rocm,
                  package + " is built for the CPU alone, so its operators fail on tensors that are on a GPU",
                  "install a build of " + package + " for ROCm, from the index that torch came from");
    case Mismatch::module_for_other_python:
      return made(Code::library_missing,
                  what + " is built for another Python" +
                      (mismatch.detail.empty() ? "" : ", and this one is " + mismatch.detail),
                  "install " + package + " again with this Python" + ignore);
    case Mismatch::no_variant:
      return made(Code::library_missing, package + " has no " + what + " for this HIP, so its closest is judged",
                  "install a build of it that has that, or name one that it has in " + mismatch.detail);
    case Mismatch::sdk_library_missing:
      return made(Code::library_missing, package + " loads " + what + " from ROCm's pip SDK, which does not have it",
                  "pip install 'rocm[libraries]', from the index that " + package + " came from");
    case Mismatch::interpreter_changed:
      return made(
          Code::library_missing,
          "the environment's packages are for Python " + mismatch.detail + ", and its interpreter is now " + what,
          "make the environment again");
    default:
      return made(Code::library_missing, "the environment's interpreter " + what + " is a link that leads nowhere",
                  "install the Python that it was made with, or make the environment again");
  }
}

}  // namespace rocmprobe
