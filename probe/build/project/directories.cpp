#include "build/project/directories.hpp"

#include "build/project/arch_flags.hpp"
#include "build/settings/list_file.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/install/layout.hpp"

namespace rocmprobe {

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

void add_unseen_definitions(Project& project) {
  Properties unseen;  // for each directory
  for (Directory& directory : project.directories) {
    std::string flags = property(unseen, directory.parent);
    if (const Directory* parent = parent_of(project, directory))
      directory.unsure_definitions = parent->unsure_definitions;
    for (const ListCommand& command :
         directory.began_unseen ? commands_ahead(read_list_file(directory.list_file)) : ListCommands{}) {
      if (command.name != "add_definitions") continue;
      const std::string written = join(command.arguments, " ");
      ArchFlags own;
      add_flags(own, shell_words(written), directory.list_file);
      const bool is_unsure =
          command.is_conditional || any_of(own.archs, [](const std::string& arch) { return contains(arch, "$"); });
      if (!is_unsure) flags += written + " ";
      if (is_unsure && !own.origins.empty()) directory.unsure_definitions = written;
    }
    unseen[directory.name] = flags;
    directory.definitions.insert(0, flags);
  }
}

bool is_for_amd(const Directory& directory) {
  return other_platform(property(directory.variables, "CMAKE_HIP_PLATFORM"),
                        property(directory.variables, "HIP_PLATFORM"))
      .empty();
}

std::string other_platform(const std::string& of_cmake, const std::string& of_hip) {
  const std::string platform = lower(trim(of_cmake.empty() ? of_hip : of_cmake));
  return platform == "amd" || platform == "hcc" ? "" : platform;  // hcc is its old name
}

}  // namespace rocmprobe
