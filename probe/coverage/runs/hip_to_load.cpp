#include "coverage/runs/hip_to_load.hpp"

#include <set>

namespace rocmprobe {
namespace {

// Each comes after those that it needs.
void add_needed_libraries(const Process& process, std::size_t user, std::set<std::size_t>& seen,
                          std::vector<LibraryToLoad>& libraries) {
  for (const Dependency& need : process.files[user].needs) {
    if (!need.file || !seen.insert(*need.file).second) continue;
    add_needed_libraries(process, *need.file, seen, libraries);
    libraries.push_back({need.name, process.files[*need.file].path});
  }
}

// Where the loader would look for a library that HIP asks for by name, after HIP's own RPATH: in the RPATH of each file
// that led to HIP and of the program, and then in LD_LIBRARY_PATH, whose $ORIGIN is the program's.
Strings folders_lent_to_hip(const Machine& machine, const Process& process, std::size_t runtime) {
  std::vector<const LoadedFile*> chain;
  for (auto at = process.files[runtime].loader; at; at = process.files[*at].loader)
    chain.push_back(&process.files[*at]);
  if (process.has_program && (chain.empty() || chain.back() != process.files.data()))
    chain.push_back(process.files.data());
  const LoadedFile& start = chain.empty() ? process.files[runtime] : *chain.back();
  Strings folders;
  for (const LoadedFile* loader : chain) {
    if (const auto& rpath = loader->file->dynamic.rpath; rpath && !process.files[runtime].file->dynamic.runpath)
      append(folders, expand_folders(*rpath, origin_of(*loader), *process.system));
  }
  const std::string users = join(split(variable_text(machine, "LD_LIBRARY_PATH"), ';'), ":");
  append(folders, expand_folders(users, origin_of(start), *process.system));
  return folders;
}

}  // namespace

HipToLoad hip_to_load(const Machine& machine, const Process& process, std::size_t runtime) {
  HipToLoad hip{process.files[runtime].path};
  std::set<std::size_t> seen{runtime};
  add_needed_libraries(process, runtime, seen, hip.first);
  if (const Strings folders = folders_lent_to_hip(machine, process, runtime); !folders.empty())
    hip.variables.push_back("LD_LIBRARY_PATH=" + join(folders, ":"));
  return hip;
}

}  // namespace rocmprobe
