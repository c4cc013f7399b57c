#include "coverage/runtime_version.hpp"

#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/install/package_records.hpp"
#include "machine/install/torch_build.hpp"
#include "machine/install/version_files.hpp"
#include "machine/install/version_text.hpp"

namespace rocmprobe {
namespace {

// Only for a library in the install's own library folder: one in /usr/lib/some-program is not /usr's.
std::optional<KnownVersion> stated_by_install(const FileSearch& files, const std::string& folder) {
  for (const std::string& root : {parent_path(folder), parent_path(parent_path(folder))}) {
    const Strings folders = library_folders(files, root);
    const auto is_it = [&](const std::string& own) { return files.real_path(own) == folder; };
    Findings reported_by_the_report;
    if (none_of(folders, is_it)) continue;
    if (auto known = read_version(files, root, Component::hip, reported_by_the_report)) return known;
  }
  return std::nullopt;
}

std::optional<KnownVersion> stated_by_torch(const FileSearch& files, const std::string& folder) {
  for (const char* name : {"version.py", "torch/version.py"}) {
    const std::string path = join_path(parent_path(folder), name);
    if (file_name(parent_path(path)) != "torch") continue;
    const auto build = parse_torch_version(files.text_of(path));
    if (build && build->hip) return KnownVersion{*build->hip, path};
    // Up to 7.2, ROCm's version can stand in for HIP's.
    if (build && build->rocm && compare(*build->rocm, {7, 2}, 2) <= 0)
      return KnownVersion{{build->rocm->major, build->rocm->minor}, path};
  }
  return std::nullopt;
}

std::optional<KnownVersion> version_of_runtime(const FileSearch& files, const LoadedFile& library) {
  const std::string& location = library.file->location;
  const auto named = version_in_library_name(file_name(location), Component::hip);
  if (named && named->patch != 0) return KnownVersion{*named, location};
  const std::string soname = library.file->dynamic.soname;
  // A wheel's files may be links into a cache.
  for (const std::string& folder : {parent_path(location), files.real_path(parent_path(library.path)).value_or("/")}) {
    for (const auto& stated : {stated_by_install(files, folder), stated_by_torch(files, folder)}) {
      if (!stated) continue;
      const bool is_of_another =
          named ? compare(*named, stated->version, 2) != 0
                : contains(soname, ".so.") && split(soname, '.')[2] != std::to_string(stated->version.major);
      if (!is_of_another) return stated;
    }
  }
  return named ? std::optional(KnownVersion{*named, location}) : std::nullopt;
}

}  // namespace

Runtime runtime_at(const Machine& machine, const LoadedFile& library) {
  const Strings& needed = library.file->dynamic.needed;
  const auto is_kpack_loader = [](const std::string& name) { return library_stem(name) == "rocm_kpack"; };
  Faults then_the_version_is_unknown;
  const FileSearch files(machine, then_the_version_is_unknown);
  const auto known = version_of_runtime(files, library);
  return {known ? std::optional(known->version) : std::nullopt, known ? known->source : library.name,
          any_of(needed, is_kpack_loader), has_debian_fallbacks(files, library.file->location),
          runtime_settings(machine)};
}

}  // namespace rocmprobe
