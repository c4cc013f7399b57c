#include "artifacts/process/process.hpp"

#include "core/library_table.hpp"
#include "host/path.hpp"

namespace rocmprobe {

LoadedFile unreadable_file(const std::string& name, const Unreadable& problem) {
  return {std::make_shared<InstalledFile>(InstalledFile{name, {}, {}, {}, problem}), name, name};
}

std::vector<std::size_t> reached_from(const Process& process, std::vector<std::size_t> roots, SkipsNeed skips) {
  std::vector<bool> is_reached(process.files.size());
  for (const std::size_t root : roots) is_reached[root] = true;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const LoadedFile& user = process.files[roots[i]];
    for (const Dependency& need : user.needs) {
      if (!need.file || is_reached[*need.file] || (skips != nullptr && skips(user, need))) continue;
      is_reached[*need.file] = true;
      roots.push_back(*need.file);
    }
  }
  return roots;
}

// The kernel resolves a program's links, and the loader leaves a library's.
std::string origin_of(const LoadedFile& loaded) {
  return parent_path(loaded.file->dynamic.is_program ? loaded.file->location : loaded.path);
}

std::vector<std::size_t> runtimes_in(const Process& process) {
  std::vector<std::size_t> runtimes;
  for (std::size_t i = 0; i < process.files.size(); ++i) {
    if (is_hip_runtime(loader_name(*process.files[i].file))) runtimes.push_back(i);
  }
  return runtimes;
}

}  // namespace rocmprobe
