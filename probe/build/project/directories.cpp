#include "build/project/directories.hpp"

#include "build/project/arch_flags.hpp"
#include "build/project/differences.hpp"
#include "core/target_list.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/install/layout.hpp"

namespace rocmprobe {
namespace {

// Other packages read these variables too, so they must gain nothing after the gate, and lose nothing in silence.
Findings changed_variables(const Project& project, const Directory& directory) {
  const GateCall* gate = find_named(project.gates, directory.gate);
  if (gate == nullptr || gate->called_in != directory.name) return {};
  const Strings& chosen = gate->archs;
  Findings findings;
  for (const std::string name : {"CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS"}) {
    const std::string value = property(directory.variables, name);
    if (name == "CMAKE_HIP_ARCHITECTURES" && !value.empty() && is_cmake_false(value)) continue;
    Strings archs;
    for (const std::string& arch : words(value, list_separators)) archs.push_back(canonical_arch(arch));
    const std::string change =
        name + " is set to '" + value + "' after rocmprobe_targets(), which chose " + in_words(chosen);
    const std::string& place = directory.list_file;
    const Strings lost = missing_from(archs, chosen);
    if (!missing_from(chosen, archs).empty()) {
      findings.push_back(unmet(Code::gate_overridden, change,
                               "call rocmprobe_targets() before enable_language(HIP), find_package(hip) and any "
                               "add_library(), and give it the architectures",
                               place));
    } else if (!lost.empty() && !is_filter_result(project, *gate, archs)) {
      findings.push_back(warning(Code::gate_overridden, change + ", so " + in_words(lost) + " may not be built",
                                 "remove that setting, or take a part of the targets with rocmprobe_filter()", place));
    }
  }
  return findings;
}

Findings foreign_package(const Survey& survey, const Directory& directory) {
  const Machine& machine = survey.machine();
  const std::string& package = directory.hip_package;
  const Strings& own_parts = directory.install_parts;
  const Install install = own_parts.empty() ? survey.install() : install_from_parts(own_parts);
  if (package.empty() || install.root.empty() || !is_live(machine)) return {};
  Faults then_it_counts_as_foreign;
  const FileSearch files(machine, then_it_counts_as_foreign);
  const Strings owners = installs_holding(files, package);
  if (has_part(install, owners)) return {};
  // A part of a split install may state no version.
  for (const std::string& part : install_parts(install)) {
    if (owners.empty() && part != "/usr" && starts_with(files.real_path(package).value_or(""), join_path(part, "")))
      return {};
  }
  return {warning(
      Code::foreign_package, "the hip package in " + package + " is not that of the probed install, " + install.root,
      "set ROCM_PATH to the install that you mean, and hip_DIR to its lib/cmake/hip, in a new build folder")};
}

}  // namespace

Findings judge_directory(const Survey& survey, const Project& project, const Directory& directory) {
  Findings findings = changed_variables(project, directory);
  append(findings, foreign_package(survey, directory));
  return findings;
}

std::string other_platform(const std::string& of_cmake, const std::string& of_hip) {
  const std::string platform = lower(trim(of_cmake.empty() ? of_hip : of_cmake));
  return platform == "amd" || platform == "hcc" ? "" : platform;  // hcc is its old name
}

}  // namespace rocmprobe
