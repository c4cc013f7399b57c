#include "machine/install/upgrades.hpp"

#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/install/layout.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

std::optional<KnownVersion> first_stated(const FileSearch& files, const Strings& folders, Component component) {
  Findings reported_by_the_survey;
  return read_first_version(files, folders, component, reported_by_the_survey);
}

}  // namespace

Strings install_places(const Machine& machine, const Install& install) {
  Faults reported_by_the_survey;
  const FileSearch files(machine, reported_by_the_survey);
  Strings places = install_parts(install);
  for (const std::string& link : {named_install(machine), std::string("/opt/rocm")}) {
    if (places.empty() || link.empty() || installs_at(files, link) != Strings{install.root}) continue;
    places[0] = link;
    break;
  }
  return places;
}

std::string stated_versions(const Machine& machine, const Strings& places) {
  Faults reported_by_the_survey;
  const FileSearch files(machine, reported_by_the_survey);
  Strings folders;
  for (const std::string& place : places) {
    append(folders, installs_at(files, place));
  }
  Strings versions;
  for (const ComponentRow& component : component_table) {
    if (const auto known = first_stated(files, folders, component.id))
      versions.push_back(describe(component.id, known->version));
  }
  return versions.empty() ? "no version" : in_words(versions);
}

Strings paths_to_watch(const Machine& machine, const Install& install) {
  Faults reported_by_the_survey;
  const FileSearch files(machine, reported_by_the_survey);
  Strings paths;
  const auto watch = [&](const std::string& path) {
    // CMake does not escape these when it writes the path into the build's files.
    if ((machine.sysroot + path).find_first_of(";[]\"$\\|\n") != std::string::npos) return;
    // A link in a sysroot may lead elsewhere when the build tool follows it.
    const auto inside = files.real_path(path);
    if (inside && real_path({}, machine.sysroot + path).or_absent() == machine.sysroot + *inside)
      add_distinct(paths, machine.sysroot + path);
  };
  for (const ComponentRow& component : component_table) {
    const auto known = first_stated(files, install_parts(install), component.id);
    if (!known) continue;
    watch(known->source);
    // A package may give its files an old time, but replacing them gives their folder a new one.
    const std::string folder = parent_path(known->source);
    if (is_member({".info", "hip", "rocm-core"}, file_name(folder))) watch(folder);
    if (std::string_view rest = known->source; consume(rest, install.root + "/")) {
      const std::string place = install_places(machine, install)[0];
      watch(join_path(place, rest));
      watch(join_path(place, "core/" + std::string(rest)));
    }
  }
  return paths;
}

}  // namespace rocmprobe
