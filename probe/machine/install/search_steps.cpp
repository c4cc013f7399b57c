#include "machine/install/search_steps.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
#include "machine/install/layout.hpp"

namespace rocmprobe {
namespace {

bool is_not_ccache(const Machine& machine, const std::string& path) {
  return !ends_with(real_path(machine, path).value_or("ccache"), "ccache");
}

Strings installs_of_prefix(const Machine& machine, const std::string& prefix) {
  const Strings pip = pip_installs(machine, prefix);
  return pip.empty() ? installs_at(machine, prefix) : pip;
}

// What `installs_in` gives for the first place that has any.
Strings first_installs(const Machine& machine, const Strings& places,
                       Strings (*installs_in)(const Machine& machine, const std::string& place)) {
  for (const std::string& place : places) {
    if (Strings installs = installs_in(machine, place); !installs.empty()) return installs;
  }
  return {};
}

Strings from_prefix_path(const Search& search, const std::string& /*name*/) {
  return first_installs(search.machine, prefix_path(search.machine), installs_at);
}

Strings from_compiler(const Search& search, const std::string& name) {
  const auto program = locate_program(
      search.machine, uses_compiler_option(search) ? search.compiler : variable_text(search.machine, name));
  return program ? installs_around(search.machine, *program) : Strings{};
}

Strings from_package_folder(const Search& search, const std::string& name) {
  const std::string folder = variable_text(search.machine, name);
  return folder.empty() ? Strings{} : installs_holding(search.machine, absolute_path(search.machine, folder));
}

Strings from_prefix(const Search& search, const std::string& name) {
  return first_installs(search.machine, search_path(search.machine, name), installs_at);
}

// Every C++ compiler of a distribution lies in /usr, so one there says nothing of which ROCm is meant.
Strings from_cxx_compiler(const Search& search, const std::string& name) {
  const auto program = locate_program(search.machine, variable_text(search.machine, name));
  Strings installs = program ? installs_around(search.machine, *program) : Strings{};
  return is_member(installs, "/usr") ? Strings{} : installs;
}

Strings from_python(const Search& search, const std::string& name) {
  const std::string prefix = python_prefix(search.machine, variable_text(search.machine, name));
  if (prefix.empty()) return {};
  const bool is_conda = is_folder(search.machine, join_path(prefix, "conda-meta"));
  return is_conda ? installs_of_prefix(search.machine, prefix) : pip_installs(search.machine, prefix);
}

Strings from_virtual_env(const Search& search, const std::string& name) {
  const std::string prefix = variable_text(search.machine, name);
  return is_absolute(prefix) ? pip_installs(search.machine, prefix) : Strings{};
}

Strings from_conda(const Search& search, const std::string& name) {
  const std::string prefix = variable_text(search.machine, name);
  return is_absolute(prefix) ? installs_of_prefix(search.machine, prefix) : Strings{};
}

Strings from_import_path(const Search& search, const std::string& name) {
  return first_installs(search.machine, search_path(search.machine, name), pip_install_in);
}

// So that a wheel's command and its CMake package search where its module does. Its programs are in the environment,
// and in the module's own folder.
Strings from_own_environment(const Search& search, const std::string& /*name*/) {
  if (!is_live(search.machine)) return {};
  const std::string program = own_program_path();
  if (program.empty()) return {};
  const Machine host{};
  std::string prefix = parent_path(parent_path(program));
  if (file_name(prefix) == "libexec") prefix = parent_path(prefix);
  const auto has = [&](const char* name) { return exists(host, join_path(prefix, name)); };
  if (file_name(prefix) == "rocmprobe" && has("__init__.py"))
    return pip_install_in(search.machine, parent_path(prefix));
  return has("pyvenv.cfg") || has("conda-meta") ? pip_installs(search.machine, prefix) : Strings{};
}

Strings from_tools(const Search& search, const std::string& /*name*/) {
  Strings searched{"/"};
  for (const char* name : {"hipcc", "hipconfig", "rocm-sdk"}) {
    const auto tool = tool_on_path(search.machine, name);
    if (!tool || is_member(searched, tool->prefix)) continue;
    searched.push_back(tool->prefix);
    Strings installs = tool->prefix == "/usr" ? pip_installs(search.machine, "/usr")
                                              : installs_of_prefix(search.machine, tool->prefix);
    if (!installs.empty()) return installs;
  }
  return {};
}

Strings from_folders(const Search& search, const std::string& glob) {
  return installs_matching(search.machine, "/", glob.substr(1));
}

Strings from_user_site(const Search& search, const std::string& /*name*/) {
  const std::string prefix = user_prefix(search.machine);
  return prefix.empty() ? Strings{} : pip_installs(search.machine, prefix);
}

}  // namespace

// --compiler is a file of this machine, so it says nothing of a sysroot.
bool uses_compiler_option(const Search& search) {
  return !search.compiler.empty() && search.compiler != "none" && is_live(search.machine);
}

const std::vector<SearchStep>& search_steps() {
  static const std::vector<SearchStep> steps = {
      {StepKind::hip_setting, "hip_DIR", from_package_folder},
      {StepKind::hip_setting, "hip_ROOT", from_prefix},
      {StepKind::hip_setting, "HIP_ROOT_DIR", from_prefix},
      {StepKind::setting, "CMAKE_HIP_COMPILER_ROCM_ROOT", from_prefix},
      {StepKind::setting, "CMAKE_PREFIX_PATH", from_prefix_path},
      {StepKind::setting, "HIPCXX", from_compiler},
      {StepKind::setting, "CMAKE_CXX_COMPILER", from_cxx_compiler},
      {StepKind::python, "VIRTUAL_ENV", from_virtual_env},
      {StepKind::python, "Python_EXECUTABLE", from_python},
      {StepKind::python, "Python3_EXECUTABLE", from_python},
      {StepKind::python, import_path_variable, from_import_path},
      {StepKind::python, "CONDA_PREFIX", from_conda},
      {StepKind::python, "rocmprobe's own Python environment", from_own_environment},
      {StepKind::tools, "hipcc on PATH", from_tools},
      {StepKind::folder, "/opt/rocm", from_folders},
      {StepKind::folder, "/opt/rocm-*", from_folders},
      {StepKind::folder, "/usr/local", from_folders},
      {StepKind::folder, "/usr", from_folders},
      {StepKind::folder, "/usr/local/rocm", from_folders},
      {StepKind::folder, "your own site-packages", from_user_site},
      {StepKind::folder, "/usr/lib64/rocm/rocm-*", from_folders},
  };
  return steps;
}

Strings installs_named(const Machine& machine, const std::string& folder) {
  const Strings installs = installs_at(machine, folder);
  return installs.empty() ? pip_installs(machine, folder) : installs;
}

Strings prefix_path(const Machine& machine) {
  Strings prefixes;
  const auto packages_in = [](const std::string& folder) { return join_path(folder, "").rfind("/lib/cmake/"); };
  const Machine quiet{machine.sysroot, {}, nullptr, machine.lookups};  // the search reports a broken entry
  for (std::string entry : search_path(machine, "CMAKE_PREFIX_PATH")) {
    // People also give CMake the folder of the packages, as `rocm-sdk path --cmake` prints it, or a link to that.
    if (packages_in(entry) == std::string::npos) {
      if (const auto real = real_path(quiet, entry); real && packages_in(*real) != std::string::npos) entry = *real;
    }
    add_distinct(prefixes, entry.substr(0, packages_in(entry)));
  }
  return prefixes;
}

// The link is not followed: it leads out of a virtual environment.
std::string python_prefix(const Machine& machine, const std::string& command) {
  const auto program = locate_program(machine, command);
  return program ? parent_path(parent_path(*program)) : "";
}

std::string user_prefix(const Machine& machine) {
  if (std::string base = variable_text(machine, "PYTHONUSERBASE"); is_absolute(base)) return base;
  const std::string home = variable_text(machine, "HOME");
  if (!is_absolute(home)) return {};
  // A container that runs as another user often keeps HOME=/root.
  const std::size_t earlier_faults = fault_count(machine);
  const bool is_there = is_folder(machine, join_path(home, ".local"));
  excuse_search_folder(machine, home, earlier_faults);
  return is_there ? join_path(home, ".local") : "";
}

std::optional<Tool> tool_on_path(const Machine& machine, const std::string& name) {
  const auto path = find_program(machine, name, is_not_ccache);
  if (!path) return std::nullopt;
  return Tool{*path, parent_path(parent_path(real_path(machine, *path).value_or("/")))};
}

std::optional<std::string> locate_program(const Machine& machine, const std::string& command) {
  for (const std::string& name : {command, command.substr(0, command.find(' '))}) {
    if (name.empty()) continue;
    if (contains(name, "/")) {
      if (is_file(machine, name)) return absolute_path(machine, name);
    } else if (auto program = find_program(machine, name)) {
      return program;
    }
  }
  return std::nullopt;
}

}  // namespace rocmprobe
