#include "artifacts/kpack_links.hpp"

#include <algorithm>
#include <set>

#include "host/files.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

constexpr std::string_view arch_placeholder = "@GFXARCH@";

// The place that a search path names: a folder, and a glob below it with '*' for the architecture.
struct SearchPlace {
  std::string folder;
  std::string glob;
};

SearchPlace search_place(const std::string& library, const std::string& search_path) {
  const std::string path = normal_path(search_path);
  const auto start = path.rfind('/', path.find(arch_placeholder)) + 1;
  const std::string folder = path.substr(0, start);
  std::string glob = escape_glob(path.substr(start));
  for (auto at = glob.find(arch_placeholder); at != std::string::npos; at = glob.find(arch_placeholder, at)) {
    glob.replace(at, arch_placeholder.size(), "*");
  }
  return {normal_path(is_absolute(path) ? folder : join_path(parent_path(library), folder)), glob};
}

// One glob for each part of a path.
Strings part_globs(const SearchPlace& place) {
  return words(normal_path(join_path(escape_glob(place.folder), place.glob)), "/");
}

bool location_matches(std::string_view location, const Strings& globs) {
  const Strings names = words(location, "/");
  return std::equal(names.begin(), names.end(), globs.begin(), globs.end(), matches_glob);
}

void add_code(const TargetIds& ids, Bundle& bundle) {
  for (const TargetId& id : ids) bundle.objects.push_back({id, std::nullopt});
}

void add_archive(const KpackArchive& archive, Binary& library) {
  const KpackReference& reference = *library.contents.kpack_reference;
  library.kpack.targets.insert(library.kpack.targets.end(), archive.archs.begin(), archive.archs.end());
  for (std::size_t i = 0; i < reference.indices.size(); ++i) {
    const auto entry = archive.entries.find(reference.kernel_name + "#" + std::to_string(reference.indices[i]));
    if (entry != archive.entries.end()) add_code(entry->second, library.contents.bundles[i]);
  }
}

// Returns the archives that it was linked to.
std::vector<const Binary*> link_library(Binary& library, const Binaries& binaries) {
  const KpackReference& reference = *library.contents.kpack_reference;
  library.contents.bundles.assign(reference.indices.size(), {});
  std::set<std::string> locations;
  std::vector<const Binary*> linked;
  for (const std::string& path : reference.search_paths) {
    const Strings globs = part_globs(search_place(library.location, path));
    bool found = false;
    for (const Binary& file : binaries) {
      if (!file.contents.kpack_archive || !location_matches(file.location, globs)) continue;
      found = true;
      if (!locations.insert(file.location).second) continue;
      add_archive(*file.contents.kpack_archive, library);
      linked.push_back(&file);
    }
    if (!found || contains(path, arch_placeholder)) library.kpack.may_have_more = true;
  }
  if (!linked.empty()) return linked;
  library.contents.bundles.clear();
  library.problems.push_back({"keeps its GPU code in kpack archives that ship separately (" +
                                  printable(join(reference.search_paths, ", ")) + ")",
                              "audit it together with the wheels that hold them, or where all are installed"});
  return {};
}

}  // namespace

Strings find_kpack_files(const std::string& location, const KpackReference& reference) {
  Strings files;
  for (const std::string& path : reference.search_paths) {
    const SearchPlace place = search_place(location, path);
    for (const std::string& file : find_paths({}, place.folder, place.glob)) add_distinct(files, file);
  }
  return files;
}

Binaries link_kpack_archives(Binaries binaries) {
  std::set<const Binary*> referenced;
  for (Binary& file : binaries) {
    if (!file.contents.kpack_reference) continue;
    for (const Binary* archive : link_library(file, binaries)) referenced.insert(archive);
  }
  for (Binary& file : binaries) {
    if (!file.contents.kpack_archive || referenced.count(&file) > 0) continue;
    for (const auto& entry : file.contents.kpack_archive->entries)
      add_code(entry.second, file.contents.bundles.emplace_back());
  }
  return binaries;
}

}  // namespace rocmprobe
