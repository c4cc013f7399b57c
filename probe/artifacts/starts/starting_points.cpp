#include "artifacts/starts/starting_points.hpp"

#include "artifacts/file_names.hpp"
#include "artifacts/python/packages.hpp"
#include "artifacts/starts/folder_starts.hpp"
#include "artifacts/tree.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

Strings located(const Machine& machine, const Strings& given) {
  Faults passed_over_by_a_shell_too;
  const FileSearch files(machine, passed_over_by_a_shell_too);
  Strings paths;
  for (const std::string& path : given) {
    const Found<FileStatus> status = look_at(machine, path);
    const bool is_name = !path.empty() && !contains(path, "/") && status.error() && !status.fault();
    paths.push_back(is_name ? files.find_program(path).value_or(path) : path);
  }
  require_paths(machine, paths);
  return paths;
}

// The program that its first line names, if it is a script.
std::optional<std::string> interpreter_of_script(const Machine& machine, const std::string& path) {
  const std::string text = read_file(machine, path, limits::small_file_bytes).or_absent().value_or("");
  std::string_view rest = text;
  if (!consume(rest, "#!")) return std::nullopt;
  const Strings command = words(consume_line(rest));
  if (command.size() < 2 || file_name(command[0]) != "env") return command.empty() ? "" : command[0];
  Faults passed_over_by_env_too;
  return FileSearch(machine, passed_over_by_env_too).find_program(command[1]).value_or("");
}

// A named file's kernels are compared unasked, so it is read more deeply than those that it loads.
LoadedFile named_file(InstalledFiles& files, const std::string& path) {
  const Machine& machine = files.machine();
  files.keep(read_installed(machine, resolved(machine, path), *look_at(machine, path),
                            {true, files.depth().hidden_arguments}));
  return file_at(files, path);
}

// The only program that is named, else the Python that it lies in or that is named, else any program.
Loader host_of(LoadTools& tools, const LoadedFile& library, const std::vector<Loader>& programs,
               const std::map<std::size_t, std::string>& folders) {
  if (!library.file->dynamic.is_loadable) return plain_program(tools, library);
  if (programs.size() == 1 && programs[0].so_far().files[0].file->dynamic.machine == library.file->dynamic.machine)
    return programs[0];
  const Machine& machine = tools.files.machine();
  auto environment = python_environment_holding(machine, normal_path(library.path));
  for (const auto& folder : folders) {
    if (!environment) environment = python_environment_at(machine, folder.second);
  }
  return environment ? python_host(tools, *environment, library) : plain_program(tools, library);
}

// An interpreter, or a script of it, that is named alone stands for its environment.
bool add_environment_of(const std::string& program, const PathReading& reading) {
  if (reading.found.paths.size() > 1 || !is_absolute(program)) return false;
  const auto environment = python_environment_run_by(reading.tools.files.machine(), program);
  return environment && add_packages(reading, *environment, nullptr);
}

}  // namespace

StartingPoints find_starting_points(LoadTools& tools, const Strings& paths) {
  const Machine& machine = tools.files.machine();
  StartingPoints found{located(machine, paths)};
  std::map<std::size_t, std::string> folders;  // by PATH, as are the files and programs
  std::map<std::size_t, LoadedFile> files;
  for (std::size_t i = 0; i < found.paths.size(); ++i) {
    const std::string& path = found.paths[i];
    const auto is_it = [real = resolved(machine, path)](const auto& folder) { return folder.second == real; };
    if ((*look_at(machine, path)).kind == FileKind::folder) {
      if (none_of(folders, is_it)) folders.emplace(i, resolved(machine, path));
    } else if (is_ignored(tools.ignored, path.substr(0, path.rfind('/') + 1), file_name(path))) {
      found.ignored_files.insert(path);
    } else if (const auto interpreter = interpreter_of_script(machine, path)) {
      if (!add_environment_of(*interpreter, {tools, found, i})) found.scripts.push_back(path);
    } else {
      files.emplace(i, named_file(tools.files, path));
    }
  }

  std::map<std::size_t, Loader> started;
  std::vector<Loader> programs;
  for (const auto& [number, file] : files) {
    if (file.file->dynamic.is_program)
      programs.push_back(started.emplace(number, started_program(tools, file)).first->second);
  }
  for (const auto& [number, file] : files) {
    Loader loader = started.count(number) > 0 ? started.at(number) : host_of(tools, file, programs, folders);
    if (started.count(number) == 0) {
      loader.become_host();
      loader.open(file);
    }
    found.all.push_back(starting_point_of({tools, found, number}, loader, file.name, StartingPoint::named));
    add_environment_of(file.path, {tools, found, number});
  }
  for (const auto& [number, folder] : folders) add_folder({tools, found, number, folder}, programs);
  return found;
}

}  // namespace rocmprobe
