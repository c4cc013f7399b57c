#include "machine/install/search.hpp"

#include "host/fault.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/install/layout.hpp"
#include "machine/install/other_installs.hpp"
#include "machine/install/torch_build.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

Strings take_steps(const Search& search, std::optional<StepKind> only = std::nullopt) {
  for (const SearchStep& step : search_steps(search.files.machine())) {
    if (only && only != step.kind) continue;
    if (Strings installs = step.find(search, step.name); !installs.empty()) return installs;
  }
  return {};
}

Strings places_searched(const FileSearch& files) {
  Strings places{in_words({std::begin(root_variables), std::end(root_variables)}) + " (not set)"};
  for (const SearchStep& step : search_steps(files.machine())) {
    if (step.kind == StepKind::tools || step.kind == StepKind::folder) {
      places.emplace_back(step.name);
    } else if (std::string_view(step.name) == import_path_variable) {
      if (!variable_text(files.machine(), step.name).empty()) places.emplace_back("Python's sys.path");
    } else if (const std::string value = variable_text(files.machine(), step.name); !value.empty()) {
      places.push_back(std::string(step.name) + " " + in_quotes(value));
    }
  }
  if (const auto torch = find_torch_with_rocm(files))
    places.push_back("the PyTorch in " + torch->site_packages + " (its own ROCm cannot build anything)");
  return places;
}

Finding not_an_install(const Machine& machine, const std::string& name, const std::string& folder) {
  Faults only_fewer_suggestions;
  const FileSearch files(machine, only_fewer_suggestions);
  Strings others = installs_around(files, join_path(folder, "."));
  if (others.empty()) others = take_steps({files, ""}, StepKind::folder);
  return undecided(
      Code::install_invalid, name + " is " + in_quotes(folder) + ", which " + why_no_install(machine, folder),
      "set " + name + " to " + (others.empty() ? "the top folder of a ROCm install" : in_words(others, "or")) +
          ", or leave it unset",
      name);
}

// Before ROCm 5.2, only HIP's own folder may state HIP's version.
bool has_old_hip_part(const FileSearch& files, const std::string& root) {
  const std::string folder = join_path(root, "hip");
  return files.is_folder(folder) && has_version_file(files, folder, Component::hip) &&
         !has_version_file(files, root, Component::hip);
}

Strings find_other_parts(const FileSearch& files, const std::string& root) {
  if (has_old_hip_part(files, root)) return {join_path(root, "hip")};
  Strings places = prefix_path(files.machine());
  if (const std::string hip = variable_text(files.machine(), "HIP_PATH"); !hip.empty()) {
    places.insert(places.begin(), absolute_path(files.machine(), hip));
  }
  if (places.empty()) return {};
  const bool has_rocm = has_version_file(files, root, Component::rocm);
  if (has_rocm && has_version_file(files, root, Component::hip)) return {};
  const Component stated = has_rocm ? Component::rocm : Component::hip;
  for (const std::string& place : places) {
    Strings installs = installs_at(files, place);
    // A place that also states what the root does is another install.
    if (installs.size() != 1 || has_version_file(files, installs[0], stated)) continue;
    if (contradicting_version(files, {root}, installs[0]).empty()) return installs;
  }
  return {};
}

}  // namespace

Install find_install(const Machine& machine, const std::string& root, const std::string& compiler) {
  Faults faults;
  const FileSearch files(machine, faults);
  std::string named_by = "--root";
  std::string named = root;
  for (const char* name : root_variables) {
    if (!named.empty()) break;
    named_by = name;
    named = variable_text(machine, name);
  }
  if (!named.empty()) named = absolute_path(machine, named);
  const Strings found = named.empty() ? take_steps({files, compiler}) : installs_named(files, named);

  Install install;
  if (found.size() == 1) {
    install.root = found[0];
    install.other_parts = find_other_parts(files, install.root);
    install.findings = pip_findings(files, install.root);
    append(install.findings, other_install_warnings({files, compiler}, install));
  } else if (found.size() > 1) {
    install.failure = undecided(Code::install_ambiguous, "nothing chooses between the installs " + in_words(found),
                                "set ROCM_PATH to the one that you mean");
  } else if (named.empty()) {
    install.looked = places_searched(files);
  } else if (faults.empty()) {
    install.failure = not_an_install(machine, named_by, named);
  } else {
    install.failure =
        undecided(Code::install_invalid, named_by + " is " + in_quotes(named) + ", but " + describe(faults[0]),
                  fault_fix(faults[0]), named_by);
    faults.clear();
  }
  append(install.findings, fault_warnings(faults));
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
      if (folder == part || same_pip_sdk) return true;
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

}  // namespace rocmprobe
