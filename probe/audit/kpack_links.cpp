#include "audit/kpack_links.hpp"

#include "host/files.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

constexpr std::string_view arch_placeholder = "@GFXARCH@";

// The place that a search path names, with '*' for the architecture.
std::string search_pattern(const AuditedFile& library, std::string path) {
  for (auto at = path.find(arch_placeholder); at != std::string::npos; at = path.find(arch_placeholder)) {
    path.replace(at, arch_placeholder.size(), "*");
  }
  return normal_path(is_absolute(path) ? path : join_path(parent_path(library.location), path));
}

bool fits_pattern(std::string_view location, std::string_view pattern) {
  const Strings names = words(location, "/");
  const Strings patterns = words(pattern, "/");
  bool fits = names.size() == patterns.size();
  for (std::size_t i = 0; fits && i < names.size(); ++i) fits = matches_glob(names[i], patterns[i]);
  return fits;
}

void add_archive(KpackArchive& archive, KpackReference& reference, std::vector<Bundle>& bundles) {
  archive.is_referenced = true;
  reference.at_hand.insert(reference.at_hand.end(), archive.archs.begin(), archive.archs.end());
  for (std::size_t i = 0; i < bundles.size(); ++i) {
    const auto entry = archive.contents.find(reference.kernel_name + "#" + std::to_string(reference.indices[i]));
    if (entry == archive.contents.end()) continue;
    for (const TargetId& id : entry->second) bundles[i].objects.push_back({id, std::nullopt});
  }
}

void link_library(AuditedFile& library, KpackReference& reference, std::vector<AuditedFile>& files) {
  library.bundles.assign(reference.indices.size(), {});
  reference.others_may_exist = false;
  Strings linked;
  for (const std::string& path : reference.search_paths) {
    const std::string pattern = search_pattern(library, path);
    bool found = false;
    for (AuditedFile& file : files) {
      if (!file.kpack_archive || !fits_pattern(file.location, pattern)) continue;
      found = true;
      if (!is_member(linked, file.location)) add_archive(*file.kpack_archive, reference, library.bundles);
      add_distinct(linked, file.location);
    }
    reference.others_may_exist = reference.others_may_exist || !found || contains(path, arch_placeholder);
  }
  if (!linked.empty()) return;
  library.bundles.clear();
  library.problems.push_back(
      {"keeps its GPU code in kpack archives that ship apart (" + printable(join(reference.search_paths, ", ")) + ")",
       "audit it together with the wheels that hold them, or where all are installed"});
}

}  // namespace

Strings kpack_files_for(const AuditedFile& library) {
  Strings files;
  if (!library.on_disk || !library.kpack_reference) return files;
  for (const std::string& path : library.kpack_reference->search_paths) {
    for (const std::string& file : find_paths({}, "/", trim(search_pattern(library, path), "/")))
      add_distinct(files, file);
  }
  return files;
}

void link_kpack_archives(Inventory& inventory) {
  for (AuditedFile& file : inventory.files) {
    if (file.kpack_reference) link_library(file, *file.kpack_reference, inventory.files);
  }
  for (AuditedFile& file : inventory.files) {
    if (!file.kpack_archive || file.kpack_archive->is_referenced) continue;
    for (const auto& entry : file.kpack_archive->contents) {
      Bundle& bundle = file.bundles.emplace_back();
      for (const TargetId& id : entry.second) bundle.objects.push_back({id, std::nullopt});
    }
  }
}

}  // namespace rocmprobe
