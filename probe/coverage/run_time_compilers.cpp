#include "coverage/run_time_compilers.hpp"

#include <set>

namespace rocmprobe {
namespace {

const LibraryRow* compiling_row(const InstalledFile& file) {
  const LibraryRow* row = file.contents.is_host ? library_of_file(loader_name(file)) : nullptr;
  return compiles_at_run_time(row) ? row : nullptr;
}

bool is_compiler_library(const std::string& name) {
  const std::string stem = library_stem(name);
  return stem == "hiprtc" || stem == "amd_comgr";
}

// Up to HIP 5, hiprtc's functions are in the runtime too.
bool is_runtime_with_hiprtc(const std::string& name) { return is_hip_runtime(name) && contains(name, ".so.5"); }

// The files that `users` need, directly or not, among them. What a file needs counts only if `follows` it.
template <class Test>
std::set<std::size_t> files_reached(const Process& process, std::vector<std::size_t> users, Test follows) {
  std::set<std::size_t> reached(users.begin(), users.end());
  for (std::size_t i = 0; i < users.size(); ++i) {
    const LoadedFile& user = process.files[users[i]];
    if (!follows(*user.file)) continue;
    for (const Dependency& need : user.needs) {
      if (need.file && reached.insert(*need.file).second) users.push_back(*need.file);
    }
  }
  return reached;
}

}  // namespace

std::optional<Unreadable> compiler_doubt(const InstalledFile& file) {
  const LibraryRow* row = compiling_row(file);
  const Strings& needed = file.dynamic.needed;
  if (row == nullptr || any_of(needed, is_compiler_library)) return std::nullopt;
  // A static library leaves the linking to its user.
  if (row->has_only_hiprtc && (ends_with(file.location, ".a") || any_of(needed, is_runtime_with_hiprtc)))
    return std::nullopt;
  return Unreadable{"links neither hiprtc nor comgr, so it is not known whether it can compile its kernels",
                    "try it on the GPU, or install a " + std::string(row->title) + " that was built with hiprtc"};
}

NeededOnlyBy needed_only_by_compilers(const std::vector<Process>& processes) {
  NeededOnlyBy partly;
  std::set<const InstalledFile*> wholly;
  for (const Process& process : processes) {
    std::vector<const LibraryRow*> users(process.files.size());
    for (std::size_t i = 0; i < users.size(); ++i) {
      const LibraryRow* row = compiling_row(*process.files[i].file);
      if (row == nullptr) continue;
      for (const std::size_t linked : files_reached(process, {i}, [](const InstalledFile&) { return true; })) {
        if (linked == i) continue;
        users[linked] = row;
        partly.emplace(process.files[linked].file.get(), row);
      }
    }
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < users.size(); ++i) {
      if (i == 0 || users[i] == nullptr) others.push_back(i);
    }
    const auto needs_for_all = [](const InstalledFile& file) { return compiling_row(file) == nullptr; };
    for (const std::size_t file : files_reached(process, others, needs_for_all))
      wholly.insert(process.files[file].file.get());
  }
  for (const InstalledFile* file : wholly) partly.erase(file);
  return partly;
}

}  // namespace rocmprobe
