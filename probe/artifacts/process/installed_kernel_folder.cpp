#include "artifacts/process/installed_kernel_folder.hpp"

#include <algorithm>

#include "artifacts/folder.hpp"
#include "artifacts/process/installed_files.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Debian has rocblas/5/library for librocblas.so.5, and rocblas/2.45.0/library for librocblas.so.0.
std::optional<std::string> versioned_folder(const Machine& machine, const LibraryRow& library,
                                            const std::string& beside, const std::string& soname) {
  const Strings folders = find_paths(machine, beside, std::string(library.name) + "/[0-9]*/library");
  const Strings parts = split(soname, '.');
  const std::string major = parts.size() > 2 ? parts[2] : "0";
  for (auto folder = folders.rbegin(); folder != folders.rend(); ++folder) {
    if (split(file_name(parent_path(*folder)), '.')[0] == major) return *folder;
  }
  return major == "0" && !folders.empty() ? std::optional(folders.front()) : std::nullopt;
}

struct ListedKernels {
  Machine machine;
  std::map<std::string, std::string> locations{};
  std::map<std::string, std::shared_ptr<const Artifact>> read{};
};

}  // namespace

std::string kernel_folder_of(const Machine& machine, const LibraryRow& library, const std::string& path,
                             const std::string& soname) {
  if (const auto named = library.folder_variable.empty() ? std::nullopt : variable(machine, library.folder_variable))
    return *named;
  const std::string beside = parent_path(path);
  if (auto folder = versioned_folder(machine, library, beside, soname)) return *folder;
  const Strings folders = words(library.folders);
  for (const std::string& folder : folders) {
    if (exists(machine, join_path(beside, folder))) return join_path(beside, folder);
  }
  return join_path(real_path(machine, beside).value_or(beside), folders.back());
}

KernelFolder list_kernel_folder(const Machine& machine, const std::string& path, const LibraryRow* owner) {
  const auto location = !path.empty() && is_folder(machine, path) ? real_path(machine, path) : std::nullopt;
  KernelFolder folder{owner, location.value_or(path.empty() ? "''" : path)};
  folder.is_there = location.has_value();
  const auto listed = std::make_shared<ListedKernels>(ListedKernels{machine});
  try {
    if (const std::string why = location || path.empty() ? "" : why_missing(machine, path); contains(why, "cannot be"))
      throw Unreadable{why, "check the permissions and the links on the way to it"};
    if (location && owner != nullptr && owner->kernels == KernelStore::packs) {
      folder.files = list_folder(machine, *location).names;
    } else if (location) {
      for (const auto& [member, file, status] : list_below(machine, *location)) {
        if (member.problem)
          throw Unreadable{"has " + member.name + ", which " + member.problem->problem, member.problem->fix};
        if (status.is_regular) listed->locations.emplace(member.name, file);
      }
    }
  } catch (const Unreadable& unreadable) {
    folder.problem = unreadable;
  }
  for (const auto& file : listed->locations) folder.files.push_back(file.first);
  if (owner == nullptr) folder.owner = owner_of(join_path(folder.name, ""), folder.files);
  folder.read = [listed](const std::string& name) {
    const auto [at, is_new] = listed->read.emplace(name, nullptr);
    if (is_new) at->second = read_artifact(listed->machine, listed->locations.at(name), false);
    return std::optional(at->second.get());
  };
  return folder;
}

}  // namespace rocmprobe
