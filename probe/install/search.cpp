#include "install/search.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
#include "install/layout.hpp"
#include "install/version_files.hpp"

namespace rocmprobe {
namespace {

Strings prefix_path(const Machine& machine) {
  Strings prefixes;
  for (const std::string& entry : search_path(machine, "CMAKE_PREFIX_PATH")) {
    // People also give CMake the folder of the packages, as `rocm-sdk path --cmake` prints it.
    add_distinct(prefixes, entry.substr(0, join_path(entry, "").rfind("/lib/cmake/")));
  }
  return prefixes;
}

struct Tool {
  std::string path;
  std::string prefix;
};

bool is_not_ccache(const Machine& machine, const std::string& path) {
  return !ends_with(real_path(machine, path).value_or("ccache"), "ccache");
}

std::optional<Tool> tool_on_path(const Machine& machine, const std::string& name) {
  const auto path = find_program(machine, name, is_not_ccache);
  if (!path) return std::nullopt;
  return Tool{*path, parent_path(parent_path(real_path(machine, *path).value_or("/")))};
}

Strings installs_of_prefix(const Machine& machine, const std::string& prefix) {
  const Strings pip = pip_installs(machine, prefix);
  return pip.empty() ? installs_at(machine, prefix) : pip;
}

struct Search {
  const Machine& machine;
  const std::string& compiler;  // the option of that name, or empty
};

Strings from_prefix_path(const Search& search, const std::string& /*name*/) {
  for (const std::string& prefix : prefix_path(search.machine)) {
    if (Strings installs = installs_at(search.machine, prefix); !installs.empty()) return installs;
  }
  return {};
}

Strings from_compiler(const Search& search, const std::string& name) {
  // --compiler is a file of this machine, so it says nothing of a sysroot.
  const bool use_option = !search.compiler.empty() && search.compiler != "none" && is_live(search.machine);
  const auto program =
      locate_program(search.machine, use_option ? search.compiler : variable_text(search.machine, name));
  return program ? installs_around(search.machine, *program) : Strings{};
}

Strings from_package_folder(const Search& search, const std::string& name) {
  const std::string folder = variable_text(search.machine, name);
  return folder.empty() ? Strings{} : installs_holding(search.machine, absolute_path(search.machine, folder));
}

Strings from_prefix(const Search& search, const std::string& name) {
  for (const std::string& prefix : search_path(search.machine, name)) {
    if (Strings installs = installs_at(search.machine, prefix); !installs.empty()) return installs;
  }
  return {};
}

// Every C++ compiler of a distribution lies in /usr, so one there says nothing of which ROCm is meant.
Strings from_cxx_compiler(const Search& search, const std::string& name) {
  const auto program = locate_program(search.machine, variable_text(search.machine, name));
  Strings installs = program ? installs_around(search.machine, *program) : Strings{};
  return is_member(installs, "/usr") ? Strings{} : installs;
}

// The link is not followed: it leads out of a virtual environment.
Strings from_python(const Search& search, const std::string& name) {
  const auto program = locate_program(search.machine, variable_text(search.machine, name));
  if (!program) return {};
  const std::string prefix = parent_path(parent_path(*program));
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

// The first of these that is set names the install, and no step is taken.
constexpr const char* root_variables[] = {"ROCM_PATH", "ROCM_HOME", "HIP_PATH"};

enum class StepKind { variable, tools, folder };

struct SearchStep {
  StepKind kind;
  const char* name;
  Strings (*find)(const Search& search, const std::string& name);
};

// The first step that finds an install wins.
constexpr SearchStep search_steps[] = {
    {StepKind::variable, "hip_DIR", from_package_folder},
    {StepKind::variable, "hip_ROOT", from_prefix},
    {StepKind::variable, "HIP_ROOT_DIR", from_prefix},
    {StepKind::variable, "CMAKE_HIP_COMPILER_ROCM_ROOT", from_prefix},
    {StepKind::variable, "CMAKE_PREFIX_PATH", from_prefix_path},
    {StepKind::variable, "HIPCXX", from_compiler},
    {StepKind::variable, "CMAKE_CXX_COMPILER", from_cxx_compiler},
    {StepKind::variable, "VIRTUAL_ENV", from_virtual_env},
    {StepKind::variable, "Python_EXECUTABLE", from_python},
    {StepKind::variable, "Python3_EXECUTABLE", from_python},
    {StepKind::variable, "CONDA_PREFIX", from_conda},
    {StepKind::tools, "hipcc on PATH", from_tools},
    {StepKind::folder, "/opt/rocm", from_folders},
    {StepKind::folder, "/opt/rocm-*", from_folders},
    {StepKind::folder, "/usr/local", from_folders},
    {StepKind::folder, "/usr", from_folders},
};

Strings take_steps(const Search& search, std::optional<StepKind> only = std::nullopt) {
  for (const SearchStep& step : search_steps) {
    if (only && only != step.kind) continue;
    if (Strings installs = step.find(search, step.name); !installs.empty()) return installs;
  }
  return {};
}

Strings places_searched(const Machine& machine) {
  Strings places{in_words({std::begin(root_variables), std::end(root_variables)}) + " (not set)"};
  for (const SearchStep& step : search_steps) {
    if (step.kind != StepKind::variable) {
      places.emplace_back(step.name);
    } else if (const std::string value = variable_text(machine, step.name); !value.empty()) {
      places.push_back(std::string(step.name) + " " + in_quotes(value));
    }
  }
  return places;
}

Finding not_an_install(const Machine& machine, const std::string& name, const std::string& folder) {
  Strings others = installs_around(machine, join_path(folder, "."));
  if (others.empty()) others = take_steps({machine, ""}, StepKind::folder);
  const std::string problem = !exists(machine, folder)      ? "does not exist"
                              : !is_folder(machine, folder) ? "is not a folder"
                                                            : "holds no ROCm or HIP version file";
  return undecided(Code::install_invalid, name + " is " + in_quotes(folder) + ", which " + problem,
                   "set " + name + " to " +
                       (others.empty() ? "the top folder of a ROCm install" : in_words(others, "or")) +
                       ", or leave it unset",
                   name);
}

Strings find_other_parts(const Machine& machine, const std::string& root) {
  Strings places = prefix_path(machine);
  if (const std::string hip = variable_text(machine, "HIP_PATH"); !hip.empty()) {
    places.insert(places.begin(), absolute_path(machine, hip));
  }
  if (places.empty()) return {};
  const bool has_rocm = has_version_file(machine, root, Component::rocm);
  if (has_rocm && has_version_file(machine, root, Component::hip)) return {};
  const Component stated = has_rocm ? Component::rocm : Component::hip;
  for (const std::string& place : places) {
    Strings installs = installs_at(machine, place);
    // A place that also states what the root does is another install.
    if (installs.size() == 1 && !has_version_file(machine, installs[0], stated)) return installs;
  }
  return {};
}

Findings check_hipcc(const Machine& machine, const Install& install) {
  const auto hipcc = tool_on_path(machine, "hipcc");
  if (!hipcc || hipcc->prefix == install.root) return {};
  Strings owners = pip_installs(machine, hipcc->prefix);
  for (const std::string& owner : installs_at(machine, hipcc->prefix)) owners.push_back(owner);
  if (owners.empty()) return {};  // Spack and Nix give hipcc a prefix of its own
  if (has_part(install, owners)) return {};
  return {warning(Code::foreign_hipcc, "the hipcc on PATH belongs to " + owners[0] + ", not to " + install.root,
                  "put " + join_path(install.root, "bin") + " first on PATH, or set ROCM_PATH to " + owners[0],
                  hipcc->path)};
}

}  // namespace

Install find_install(const Machine& machine, const std::string& root, const std::string& compiler) {
  std::string named_by = "--root";
  std::string named = root;
  for (const char* name : root_variables) {
    if (!named.empty()) break;
    named_by = name;
    named = variable_text(machine, name);
  }
  const Strings found =
      named.empty() ? take_steps({machine, compiler}) : installs_at(machine, absolute_path(machine, named));

  Install install;
  if (found.size() == 1) {
    install.root = found[0];
    install.other_parts = find_other_parts(machine, install.root);
    install.findings = pip_findings(machine, install.root);
    append(install.findings, check_hipcc(machine, install));
  } else if (found.size() > 1) {
    install.failure = undecided(Code::install_ambiguous, "nothing chooses between the installs " + in_words(found),
                                "set ROCM_PATH to the one that you mean");
  } else if (!named.empty()) {
    install.failure = not_an_install(machine, named_by, absolute_path(machine, named));
  } else {
    install.looked = places_searched(machine);
  }
  return install;
}

Strings install_parts(const Install& install) {
  Strings parts = install.other_parts;
  if (!install.root.empty()) parts.insert(parts.begin(), install.root);
  return parts;
}

Install install_from_parts(const Strings& parts) { return {parts[0], {parts.begin() + 1, parts.end()}, {}, {}, {}}; }

bool has_part(const Install& install, const Strings& folders) {
  for (const std::string& part : install_parts(install)) {
    for (const std::string& folder : folders) {
      const bool same_pip_sdk =
          starts_with(file_name(folder), "_rocm_sdk_") && parent_path(folder) == parent_path(part);
      const bool old_hip_folder = folder == join_path(part, "hip") || part == join_path(folder, "hip");
      if (folder == part || same_pip_sdk || old_hip_folder) return true;
    }
  }
  return false;
}

std::string named_install(const Machine& machine) {
  for (const char* name : root_variables) {
    if (const std::string folder = variable_text(machine, name); !folder.empty()) return absolute_path(machine, folder);
  }
  return {};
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
