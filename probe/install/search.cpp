#include "install/search.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
#include "install/layout.hpp"
#include "install/sources.hpp"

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

std::optional<Tool> tool_on_path(const Machine& machine, const std::string& name) {
  for (const std::string& path : find_programs(machine, name)) {
    const auto real = real_path(machine, path);
    if (real && !ends_with(*real, "ccache")) return Tool{path, parent_path(parent_path(*real))};
  }
  return std::nullopt;
}

Strings installs_of_prefix(const Machine& machine, const std::string& prefix) {
  const Strings pip = pip_installs(machine, prefix);
  return pip.empty() ? installs_at(machine, prefix) : pip;
}

Strings from_prefix_path(const Machine& machine) {
  for (const std::string& prefix : prefix_path(machine)) {
    if (Strings installs = installs_at(machine, prefix); !installs.empty()) return installs;
  }
  return {};
}

Strings from_compiler(const Machine& machine, const std::string& compiler) {
  // --compiler is a file of this machine, so it says nothing of a sysroot.
  const bool use_option = !compiler.empty() && compiler != "none" && is_live(machine);
  const auto program = locate_program(machine, use_option ? compiler : setting(machine, "HIPCXX"));
  return program ? installs_around(machine, *program) : Strings{};
}

Strings from_python(const Machine& machine) {
  const std::string venv = setting(machine, "VIRTUAL_ENV");
  const std::string conda = setting(machine, "CONDA_PREFIX");
  const Strings in_venv = is_absolute(venv) ? pip_installs(machine, venv) : Strings{};
  return in_venv.empty() && is_absolute(conda) ? installs_of_prefix(machine, conda) : in_venv;
}

Strings from_tools(const Machine& machine) {
  Strings searched{"/"};
  for (const char* name : {"hipcc", "hipconfig", "rocm-sdk"}) {
    const auto tool = tool_on_path(machine, name);
    if (!tool || is_member(searched, tool->prefix)) continue;
    searched.push_back(tool->prefix);
    Strings installs =
        tool->prefix == "/usr" ? pip_installs(machine, "/usr") : installs_of_prefix(machine, tool->prefix);
    if (!installs.empty()) return installs;
  }
  return {};
}

Strings from_usual_places(const Machine& machine) {
  for (const char* pattern : {"opt/rocm", "opt/rocm-*", "usr/local", "usr"}) {
    if (Strings installs = installs_matching(machine, "/", pattern); !installs.empty()) return installs;
  }
  return {};
}

Strings search_unguided(const Machine& machine, const std::string& compiler) {
  Strings found = from_prefix_path(machine);
  if (found.empty()) found = from_compiler(machine, compiler);
  if (found.empty()) found = from_python(machine);
  if (found.empty()) found = from_tools(machine);
  return found.empty() ? from_usual_places(machine) : found;
}

Strings places_searched(const Machine& machine) {
  Strings places{"ROCM_PATH, ROCM_HOME and HIP_PATH (not set)"};
  for (const std::string name : {"CMAKE_PREFIX_PATH", "HIPCXX", "VIRTUAL_ENV", "CONDA_PREFIX"}) {
    if (const std::string value = setting(machine, name); !value.empty())
      places.push_back(name + " " + in_quotes(value));
  }
  for (const char* place : {"hipcc on PATH", "/opt/rocm", "/opt/rocm-*", "/usr/local", "/usr"})
    places.emplace_back(place);
  return places;
}

Finding not_an_install(const Machine& machine, const std::string& name, const std::string& folder) {
  Strings others = installs_around(machine, join_path(folder, "."));
  if (others.empty()) others = from_usual_places(machine);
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
  if (const std::string hip = setting(machine, "HIP_PATH"); !hip.empty()) {
    places.insert(places.begin(), absolute_path(machine, hip));
  }
  if (places.empty()) return {};
  const bool has_rocm = has_version_source(machine, root, Component::rocm);
  if (has_rocm && has_version_source(machine, root, Component::hip)) return {};
  const Component stated = has_rocm ? Component::rocm : Component::hip;
  for (const std::string& place : places) {
    Strings installs = installs_at(machine, place);
    // A place that also states what the root does is another install.
    if (installs.size() == 1 && !has_version_source(machine, installs[0], stated)) return installs;
  }
  return {};
}

Findings check_hipcc(const Machine& machine, const Install& install) {
  const auto hipcc = tool_on_path(machine, "hipcc");
  if (!hipcc || hipcc->prefix == install.root) return {};
  Strings owners = pip_installs(machine, hipcc->prefix);
  for (const std::string& owner : installs_at(machine, hipcc->prefix)) owners.push_back(owner);
  if (owners.empty()) return {};  // Spack and Nix give hipcc a prefix of its own
  for (const std::string& part : install_parts(install)) {
    for (const std::string& owner : owners) {
      const bool same_pip_sdk = starts_with(file_name(owner), "_rocm_sdk_") && parent_path(owner) == parent_path(part);
      const bool old_hip_folder = owner == join_path(part, "hip") || part == join_path(owner, "hip");
      if (owner == part || same_pip_sdk || old_hip_folder) return {};
    }
  }
  return {warning(Code::foreign_hipcc, "the hipcc on PATH belongs to " + owners[0] + ", not to " + install.root,
                  "put " + join_path(install.root, "bin") + " first on PATH, or set ROCM_PATH to " + owners[0],
                  hipcc->path)};
}

}  // namespace

Install find_install(const Machine& machine, const std::string& root, const std::string& compiler) {
  std::string named_by = "--root";
  std::string named = root;
  for (const char* name : {"ROCM_PATH", "ROCM_HOME", "HIP_PATH"}) {
    if (!named.empty()) break;
    named_by = name;
    named = setting(machine, name);
  }
  const Strings found =
      named.empty() ? search_unguided(machine, compiler) : installs_at(machine, absolute_path(machine, named));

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

std::optional<std::string> locate_program(const Machine& machine, const std::string& command) {
  for (const std::string& name : {command, command.substr(0, command.find(' '))}) {
    if (name.empty()) continue;
    if (contains(name, "/")) {
      if (is_file(machine, name)) return absolute_path(machine, name);
    } else if (const Strings programs = find_programs(machine, name); !programs.empty()) {
      return programs[0];
    }
  }
  return std::nullopt;
}

}  // namespace rocmprobe
